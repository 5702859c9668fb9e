engine:
  metadata:
    annotations:
      runengine.dev/origin: work/4c3db8c8-5bbc-4025-9534-c061c301f788
    creationTimestamp: "2026-12-31T03:38:59Z"
    generation: 2
    name: work
    namespace: stored-namespace
    uid: 4c3db8c8-5bbc-4025-9534-c061c301f788
  spec:
    cleanup:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    degradedAfterSeconds: 300
    engineState: stop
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
    - exitCode: 143
      finishTime: "2026-12-31T03:39:07Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: A stop was requested.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:05Z"
      podName: work-48b15742-1-1
      podUID: ec138ce6-691e-4164-8c47-3c1fc49c13ce
      reason: StopRequested
      startTime: "2026-12-31T03:39:02Z"
    cleanup:
      removed:
        Pod: 1
    conditions:
    - lastTransitionTime: "2026-12-31T03:39:11Z"
      message: ""
      observedGeneration: 2
      reason: StopRequested
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T03:39:11Z"
      message: A stop was requested.
      observedGeneration: 2
      reason: StopRequested
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T03:39:11Z"
      message: ""
      observedGeneration: 2
      reason: StopRequested
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T03:39:11Z"
      message: A stop was requested.
      observedGeneration: 2
      reason: StopRequested
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-31T03:39:03Z"
      message: A stop was requested.
      observedGeneration: 2
      reason: StopRequested
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T03:39:11Z"
      message: ""
      observedGeneration: 2
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T03:39:03Z"
      message: ""
      observedGeneration: 2
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 143
    finishTime: "2026-12-31T03:39:11Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: A stop was requested.
    observedGeneration: 2
    observedState: stop
    phase: Stopped
    podName: work-48b15742-1-1
    reason: StopRequested
    record:
      name: work-48b15742-1
      requestedWith: integration.test
      state: Sealed
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=4c3db8c8-5bbc-4025-9534-c061c301f788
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
    data: H4sIAAAAAAAA/yrPL8rWNbFIMjQ1NzHSNdQ11C8qzctLLeICBAAA//+qdQkmGQAAAA==
    main: true
    pod: work-48b15742-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T03:39:11Z","expires":"2027-01-30T03:39:11Z","sealed":true,"bytes":1501,"contentBytes":68}'
    creationTimestamp: "2026-12-31T03:39:07Z"
    generation: 2
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 4c3db8c8-5bbc-4025-9534-c061c301f788
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-48b15742-1
    namespace: stored-namespace
    uid: ba208166-2067-4c9a-bd6e-697b94d69989
  sealed: true
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T03:38:59Z"
    engineUID: 4c3db8c8-5bbc-4025-9534-c061c301f788
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 143
      finishTime: "2026-12-31T03:39:07Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: A stop was requested.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:05Z"
      podName: work-48b15742-1-1
      podUID: ec138ce6-691e-4164-8c47-3c1fc49c13ce
      reason: StopRequested
      startTime: "2026-12-31T03:39:02Z"
    cleanup:
      removed:
        Pod: 1
    exitCode: 143
    finishTime: "2026-12-31T03:39:11Z"
    message: A stop was requested.
    phase: Stopped
    reason: StopRequested
    startTime: "2026-12-31T03:39:02Z"
time: "2026-12-31T03:39:13Z"
