engine:
  metadata:
    creationTimestamp: "2026-12-27T10:34:05Z"
    generation: 3
    name: work
    namespace: stored-namespace
    uid: edb70a92-ebb5-42ef-9c72-dc9a186dd2d5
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
    - finishTime: "2026-12-27T10:34:17Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: A stop was requested.
      node: node-a
      number: 1
      outcomeTime: "2026-12-27T10:34:06Z"
      podName: work-f061f6c0-1-1
      podUID: e32e38cf-a26b-4d99-8de7-eb00064d34d9
      reason: StopRequested
      startTime: "2026-12-27T10:34:06Z"
    cleanup:
      removed:
        Pod: 1
      unconfirmed:
      - cause: it has not stopped yet
        kind: Pod
        name: work-f061f6c0-1-1
        node: node-a
    conditions:
    - lastTransitionTime: "2026-12-27T10:34:17Z"
      message: ""
      observedGeneration: 3
      reason: RunBlocked
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-27T10:34:17Z"
      message: ""
      observedGeneration: 3
      reason: RunBlocked
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-27T10:34:17Z"
      message: ""
      observedGeneration: 3
      reason: RunBlocked
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-27T10:34:17Z"
      message: A new run is due, because the last one was stopped or replaced, but
        the last cleanup left something; deal with it, then set engineState to restart.
      observedGeneration: 3
      reason: RunBlocked
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: A new run is due, because the last one was stopped or replaced, but
        the last cleanup left something; deal with it, then set engineState to restart.
      observedGeneration: 3
      reason: RunBlocked
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-27T10:34:17Z"
      message: Gave up on Pod work-f061f6c0-1-1 on node node-a (it has not stopped
        yet). Its processes may still be running.
      observedGeneration: 3
      reason: CleanupFailed
      status: "False"
      type: CleanedUp
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 3
      reason: InputsMatch
      status: "True"
      type: UpToDate
    finishTime: "2026-12-27T10:34:17Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: A stop was requested. Gave up on Pod work-f061f6c0-1-1 on node node-a
      (it has not stopped yet). Its processes may still be running. Deal with that;
      then only engineState restart starts a new run.
    nextRun: Resume
    observedGeneration: 3
    observedState: active
    phase: Stopped
    podName: work-f061f6c0-1-1
    reason: StopRequested
    run: 1
    selector: runengine.dev/engine-uid=edb70a92-ebb5-42ef-9c72-dc9a186dd2d5
    startTime: "2026-12-27T10:34:06Z"
time: "2026-12-27T10:34:17Z"
