engine:
  metadata:
    creationTimestamp: "2026-12-27T10:34:05Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 7abcf9c5-5eca-484d-92b6-86faf8480df0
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
    - number: 1
    conditions:
    - lastTransitionTime: "2026-12-27T10:34:05Z"
      message: 'The manager is refused, and keeps trying: adding the finalizer: runengines
        is forbidden: User "manager" cannot patch resource "runengines"'
      observedGeneration: 1
      reason: Refused
      status: "True"
      type: RequestFailing
    - lastTransitionTime: "2026-12-27T10:34:05Z"
      message: ""
      observedGeneration: 1
      reason: PodRefused
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-27T10:34:05Z"
      message: ""
      observedGeneration: 1
      reason: PodRefused
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-27T10:34:05Z"
      message: 'The run starts when the engine has its finalizer. The manager is refused,
        and keeps trying: adding the finalizer: runengines is forbidden: User "manager"
        cannot patch resource "runengines"'
      observedGeneration: 1
      reason: PodRefused
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-27T10:34:05Z"
      message: ""
      observedGeneration: 1
      reason: PodRefused
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-27T10:34:05Z"
      message: ""
      observedGeneration: 1
      reason: PodRefused
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-27T10:34:05Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-27T10:34:05Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    message: 'The run starts when the engine has its finalizer. The manager is refused,
      and keeps trying: adding the finalizer: runengines is forbidden: User "manager"
      cannot patch resource "runengines"'
    observedGeneration: 1
    observedState: active
    phase: Initialized
    reason: PodRefused
    run: 1
    selector: runengine.dev/engine-uid=7abcf9c5-5eca-484d-92b6-86faf8480df0
    startTime: "2026-12-27T10:34:05Z"
time: "2026-12-27T10:34:06Z"
