engine:
  metadata:
    creationTimestamp: "2026-12-31T07:33:42Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: c8383b46-5036-46a7-94f6-f18700c3b219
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
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: 'The manager is refused, and keeps trying: adding the finalizer: runengines
        is forbidden: User "manager" cannot patch resource "runengines"'
      observedGeneration: 1
      reason: Refused
      status: "True"
      type: RequestFailing
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 1
      reason: WaitingForFinalizer
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 1
      reason: WaitingForFinalizer
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: 'The run starts when the engine has its finalizer. The manager is refused,
        and keeps trying: adding the finalizer: runengines is forbidden: User "manager"
        cannot patch resource "runengines"'
      observedGeneration: 1
      reason: WaitingForFinalizer
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 1
      reason: WaitingForFinalizer
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 1
      reason: WaitingForFinalizer
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:42Z"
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
    messageParts:
      text: The run starts when the engine has its finalizer.
    observedGeneration: 1
    observedState: active
    phase: Initialized
    reason: WaitingForFinalizer
    record:
      name: work-253226b5-1
      state: Open
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=c8383b46-5036-46a7-94f6-f18700c3b219
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:33:42Z"
time: "2026-12-31T07:33:42Z"
