engine:
  metadata:
    annotations:
      runengine.dev/origin: work/e4695a67-3df0-45a0-8af8-17d2a738f38f
    creationTimestamp: "2026-12-31T03:38:59Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 3
    name: work
    namespace: stored-namespace
    uid: e4695a67-3df0-45a0-8af8-17d2a738f38f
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
    - finishTime: "2026-12-31T03:39:18Z"
      finishedWork: container runner in pod work-98ce661b-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: A stop was requested.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:06Z"
      podName: work-98ce661b-1-1
      podUID: 4bd7c167-af10-4a0d-b9c3-0dbee2813d16
      reason: StopRequested
      startTime: "2026-12-31T03:39:03Z"
    cleanup:
      removed:
        Pod: 1
      unconfirmed:
      - cause: it has not stopped yet
        kind: Pod
        name: work-98ce661b-1-1
        node: node-a
    conditions:
    - lastTransitionTime: "2026-12-31T03:39:19Z"
      message: ""
      observedGeneration: 3
      reason: RunBlocked
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T03:39:19Z"
      message: ""
      observedGeneration: 3
      reason: RunBlocked
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T03:39:18Z"
      message: ""
      observedGeneration: 3
      reason: RunBlocked
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T03:39:18Z"
      message: A new run is due, because the last one was stopped or replaced, but
        the last cleanup left something; deal with it, then acknowledge it or set
        engineState to restart.
      observedGeneration: 3
      reason: RunBlocked
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-31T03:39:04Z"
      message: A new run is due, because the last one was stopped or replaced, but
        the last cleanup left something; deal with it, then acknowledge it or set
        engineState to restart.
      observedGeneration: 3
      reason: RunBlocked
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T03:39:18Z"
      message: Gave up on Pod work-98ce661b-1-1 on node node-a (it has not stopped
        yet). Its processes may still be running.
      observedGeneration: 3
      reason: CleanupFailed
      status: "False"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T03:39:04Z"
      message: ""
      observedGeneration: 3
      reason: InputsMatch
      status: "True"
      type: UpToDate
    finishTime: "2026-12-31T03:39:18Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: A stop was requested. Gave up on Pod work-98ce661b-1-1 on node node-a
      (it has not stopped yet). Its processes may still be running. Deal with that,
      then acknowledge it or set engineState to restart.
    nextRun: Resume
    observedGeneration: 3
    observedState: active
    phase: Stopped
    podName: work-98ce661b-1-1
    reason: StopRequested
    record:
      name: work-98ce661b-1
      requestedWith: integration.test
      state: Sealed
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=e4695a67-3df0-45a0-8af8-17d2a738f38f
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T03:39:02Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWtbRITjUzM0zSNdQ11C8qzctLLeICBAAA//+mKA9bGQAAAA==
    main: true
    pod: work-98ce661b-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T03:39:18Z","expires":"2027-01-30T03:39:18Z","sealed":true,"failed":true,"bytes":1939,"contentBytes":68}'
    creationTimestamp: "2026-12-31T03:39:08Z"
    generation: 2
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: e4695a67-3df0-45a0-8af8-17d2a738f38f
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-98ce661b-1
    namespace: stored-namespace
    uid: 7b4b7594-a964-4fb2-9ac8-445e79cd34fb
  sealed: true
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T03:38:59Z"
    engineUID: e4695a67-3df0-45a0-8af8-17d2a738f38f
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - finishTime: "2026-12-31T03:39:18Z"
      finishedWork: container runner in pod work-98ce661b-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: A stop was requested.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:06Z"
      podName: work-98ce661b-1-1
      podUID: 4bd7c167-af10-4a0d-b9c3-0dbee2813d16
      reason: StopRequested
      startTime: "2026-12-31T03:39:03Z"
    cleanup:
      removed:
        Pod: 1
      unconfirmed:
      - cause: it has not stopped yet
        kind: Pod
        name: work-98ce661b-1-1
        node: node-a
    finishTime: "2026-12-31T03:39:18Z"
    leftBehind: Gave up on Pod work-98ce661b-1-1 on node node-a (it has not stopped
      yet). Its processes may still be running.
    message: A stop was requested. Gave up on Pod work-98ce661b-1-1 on node node-a
      (it has not stopped yet). Its processes may still be running. Deal with that,
      then acknowledge it or set engineState to restart.
    phase: Stopped
    reason: StopRequested
    startTime: "2026-12-31T03:39:02Z"
time: "2026-12-31T03:39:19Z"
