engine:
  metadata:
    creationTimestamp: "2026-12-27T10:34:05Z"
    generation: 2
    name: work
    namespace: stored-namespace
    uid: 322f6647-d1ac-40e1-a10e-7ecd912c0272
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
      finishTime: "2026-12-27T10:34:06Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: A stop was requested.
      node: node-a
      number: 1
      outcomeTime: "2026-12-27T10:34:06Z"
      podName: work-7a1343e0-1-1
      podUID: 6c933c63-dc4d-475a-92a6-bdf99aed3137
      reason: StopRequested
      startTime: "2026-12-27T10:34:06Z"
    cleanup:
      removed:
        Pod: 1
    conditions:
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 2
      reason: StopRequested
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: A stop was requested.
      observedGeneration: 2
      reason: StopRequested
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 2
      reason: StopRequested
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: A stop was requested.
      observedGeneration: 2
      reason: StopRequested
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: A stop was requested.
      observedGeneration: 2
      reason: StopRequested
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 2
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 2
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 143
    finishTime: "2026-12-27T10:34:06Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: A stop was requested.
    observedGeneration: 2
    observedState: stop
    phase: Stopped
    podName: work-7a1343e0-1-1
    reason: StopRequested
    run: 1
    selector: runengine.dev/engine-uid=322f6647-d1ac-40e1-a10e-7ecd912c0272
    startTime: "2026-12-27T10:34:06Z"
time: "2026-12-27T10:34:06Z"
