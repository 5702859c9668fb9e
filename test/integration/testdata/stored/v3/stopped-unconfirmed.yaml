engine:
  metadata:
    annotations:
      runengine.dev/origin: work/522875e8-8b4c-43a2-89de-4944c2cafb90
    creationTimestamp: "2026-12-31T07:33:42Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 3
    name: work
    namespace: stored-namespace
    uid: 522875e8-8b4c-43a2-89de-4944c2cafb90
  spec:
    cleanup:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    degradedAfterSeconds: 300
    engineState: active
    historyLimit: 5
    rerunPolicy: Queue
    retry:
      backoffSeconds: 10
      limit: 0
      maxBackoffSeconds: 300
      startLimit: 3
    template:
      metadata: {}
      spec:
        containers:
        - image: registry.invalid/work:1
          name: runner
          resources: {}
  status:
    attempt: 1
    attempts:
    - finishTime: "2026-12-31T07:33:54Z"
      finishedWork: container runner in pod work-f179ee21-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: A stop was requested.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      podName: work-f179ee21-1-1
      podUID: 91d6b70f-9d7b-4bc1-9502-21ece80a9612
      reason: StopRequested
      startTime: "2026-12-31T07:33:43Z"
    cleanup:
      removed:
        Pod: 1
      unconfirmed:
      - cause: it has not stopped yet
        kind: Pod
        name: work-f179ee21-1-1
        node: node-a
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:54Z"
      message: ""
      observedGeneration: 3
      reason: RunBlocked
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:54Z"
      message: ""
      observedGeneration: 3
      reason: RunBlocked
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:54Z"
      message: ""
      observedGeneration: 3
      reason: RunBlocked
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:54Z"
      message: A new run is due, because the last one was stopped or replaced, but
        the last cleanup left something; deal with it, then acknowledge it or set
        engineState to restart.
      observedGeneration: 3
      reason: RunBlocked
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: A new run is due, because the last one was stopped or replaced, but
        the last cleanup left something; deal with it, then acknowledge it or set
        engineState to restart.
      observedGeneration: 3
      reason: RunBlocked
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:54Z"
      message: Gave up on Pod work-f179ee21-1-1 on node node-a (it has not stopped
        yet). Its processes may still be running.
      observedGeneration: 3
      reason: CleanupFailed
      status: "False"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 3
      reason: InputsMatch
      status: "True"
      type: UpToDate
    finishTime: "2026-12-31T07:33:54Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: A stop was requested. Gave up on Pod work-f179ee21-1-1 on node node-a
      (it has not stopped yet). Its processes may still be running. Deal with that,
      then acknowledge it or set engineState to restart.
    nextRun: Resume
    observedGeneration: 3
    observedState: active
    phase: Stopped
    podName: work-f179ee21-1-1
    reason: StopRequested
    record:
      name: work-f179ee21-1
      requestedWith: integration.test
      state: Sealed
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=522875e8-8b4c-43a2-89de-4944c2cafb90
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:33:42Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWTTM0t0xNNTLUNdQ11C8qzctLLeICBAAA//92LTDaGQAAAA==
    main: true
    pod: work-f179ee21-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T07:33:54Z","expires":"2027-01-30T07:33:54Z","sealed":true,"failed":true,"bytes":1939,"contentBytes":68}'
    creationTimestamp: "2026-12-31T07:33:43Z"
    generation: 2
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 522875e8-8b4c-43a2-89de-4944c2cafb90
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-f179ee21-1
    namespace: stored-namespace
    uid: da53b228-ab58-4d0b-a600-21b0e8080a94
  sealed: true
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T07:33:42Z"
    engineUID: 522875e8-8b4c-43a2-89de-4944c2cafb90
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - finishTime: "2026-12-31T07:33:54Z"
      finishedWork: container runner in pod work-f179ee21-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: A stop was requested.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      podName: work-f179ee21-1-1
      podUID: 91d6b70f-9d7b-4bc1-9502-21ece80a9612
      reason: StopRequested
      startTime: "2026-12-31T07:33:43Z"
    cleanup:
      removed:
        Pod: 1
      unconfirmed:
      - cause: it has not stopped yet
        kind: Pod
        name: work-f179ee21-1-1
        node: node-a
    finishTime: "2026-12-31T07:33:54Z"
    leftBehind: Gave up on Pod work-f179ee21-1-1 on node node-a (it has not stopped
      yet). Its processes may still be running.
    message: A stop was requested. Gave up on Pod work-f179ee21-1-1 on node node-a
      (it has not stopped yet). Its processes may still be running. Deal with that,
      then acknowledge it or set engineState to restart.
    phase: Stopped
    reason: StopRequested
    startTime: "2026-12-31T07:33:42Z"
time: "2026-12-31T07:33:54Z"
