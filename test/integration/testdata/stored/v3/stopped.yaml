engine:
  metadata:
    annotations:
      runengine.dev/origin: work/0fdae478-a1db-48ab-9eee-fcb9f5202267
    creationTimestamp: "2026-12-31T07:33:43Z"
    generation: 2
    name: work
    namespace: stored-namespace
    uid: 0fdae478-a1db-48ab-9eee-fcb9f5202267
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
      finishTime: "2026-12-31T07:33:44Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: A stop was requested.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:44Z"
      podName: work-34c8496d-1-1
      podUID: f70881fa-8027-410e-8c93-30755bcac438
      reason: StopRequested
      startTime: "2026-12-31T07:33:44Z"
    cleanup:
      removed:
        Pod: 1
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 2
      reason: StopRequested
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: A stop was requested.
      observedGeneration: 2
      reason: StopRequested
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 2
      reason: StopRequested
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: A stop was requested.
      observedGeneration: 2
      reason: StopRequested
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: A stop was requested.
      observedGeneration: 2
      reason: StopRequested
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 2
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 2
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 143
    finishTime: "2026-12-31T07:33:45Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: A stop was requested.
    observedGeneration: 2
    observedState: stop
    phase: Stopped
    podName: work-34c8496d-1-1
    reason: StopRequested
    record:
      name: work-34c8496d-1
      requestedWith: integration.test
      state: Sealed
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=0fdae478-a1db-48ab-9eee-fcb9f5202267
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:33:44Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNTZJtjCxNEvRNdQ11C8qzctLLeICBAAA//+HVHqiGQAAAA==
    main: true
    pod: work-34c8496d-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T07:33:45Z","expires":"2027-01-30T07:33:45Z","sealed":true,"bytes":1501,"contentBytes":68}'
    creationTimestamp: "2026-12-31T07:33:44Z"
    generation: 2
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 0fdae478-a1db-48ab-9eee-fcb9f5202267
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-34c8496d-1
    namespace: stored-namespace
    uid: 331a8385-9bef-41a2-b6bf-0a92712d4769
  sealed: true
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T07:33:43Z"
    engineUID: 0fdae478-a1db-48ab-9eee-fcb9f5202267
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 143
      finishTime: "2026-12-31T07:33:44Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: A stop was requested.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:44Z"
      podName: work-34c8496d-1-1
      podUID: f70881fa-8027-410e-8c93-30755bcac438
      reason: StopRequested
      startTime: "2026-12-31T07:33:44Z"
    cleanup:
      removed:
        Pod: 1
    exitCode: 143
    finishTime: "2026-12-31T07:33:45Z"
    message: A stop was requested.
    phase: Stopped
    reason: StopRequested
    startTime: "2026-12-31T07:33:44Z"
time: "2026-12-31T07:33:45Z"
