engine:
  metadata:
    annotations:
      runengine.dev/origin: work/7803d4eb-4203-453b-89e7-71a036dbb7b0
    creationTimestamp: "2026-12-31T15:38:56Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 7803d4eb-4203-453b-89e7-71a036dbb7b0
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
    runID: v1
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
    - lastTransitionTime: "2026-12-31T15:38:56Z"
      message: ""
      observedGeneration: 1
      reason: Frozen
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T15:38:56Z"
      message: ""
      observedGeneration: 1
      reason: Frozen
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T15:38:56Z"
      message: Freeze stored-namespace/incident holds the run until it is lifted, for
        the reason "INC-7".
      observedGeneration: 1
      reason: Frozen
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T15:38:56Z"
      message: ""
      observedGeneration: 1
      reason: Frozen
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T15:38:56Z"
      message: ""
      observedGeneration: 1
      reason: Frozen
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T15:38:56Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T15:38:56Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    freeze:
      holder:
        name: incident
        namespace: stored-namespace
        reason: INC-7
      since: "2026-12-31T15:38:56Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
      work: f5e098170852b199fa83d62a
    message: Freeze stored-namespace/incident holds the run until it is lifted, for
      the reason "INC-7".
    observedGeneration: 1
    observedState: active
    once:
      caughtUp: true
    phase: Initialized
    reason: Frozen
    record:
      name: work-04878638-1
      state: Open
      trigger: Creation
    run: 1
    runID: v1
    selector: runengine.dev/engine-uid=7803d4eb-4203-453b-89e7-71a036dbb7b0
    settings:
      mode: Graceful
      once: true
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T15:38:56Z"
freezes:
- apiVersion: runengine.dev/v1alpha1
  kind: RunFreeze
  metadata:
    creationTimestamp: "2026-12-31T15:38:56Z"
    generation: 1
    name: incident
    namespace: stored-namespace
    uid: 6af8b958-3936-4963-a040-19922eb8a0bc
  spec:
    reason: INC-7
    selector:
      matchExpressions:
      - key: settling-clock
        operator: DoesNotExist
time: "2026-12-31T15:38:56Z"
