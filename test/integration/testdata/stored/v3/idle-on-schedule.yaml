engine:
  metadata:
    creationTimestamp: "2026-12-31T07:33:44Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: a8e9cefb-40dc-4fe0-878d-8088029f32df
  spec:
    cleanup:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    degradedAfterSeconds: 300
    engineState: active
    historyLimit: 5
    records:
      keep: 0
      ttlSeconds: 2592000
    rerunPolicy: Queue
    retry:
      backoffSeconds: 10
      limit: 0
      maxBackoffSeconds: 300
      startLimit: 3
    schedule:
      cron: '@every 1h'
      overlap: Skip
    template:
      metadata: {}
      spec:
        containers:
        - image: registry.invalid/work:1
          name: runner
          resources: {}
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 1
      reason: Scheduled
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: Nothing has run. The next tick is at 2026-12-31T08:33:44Z.
      observedGeneration: 1
      reason: Scheduled
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 1
      reason: Scheduled
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 1
      reason: Scheduled
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 1
      reason: NotNeeded
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    message: Nothing has run. The next tick is at 2026-12-31T08:33:44Z.
    observedGeneration: 1
    observedState: active
    phase: Idle
    reason: Scheduled
    run: 0
    schedule:
      countedUntil: "2026-12-31T07:33:44Z"
      digest: de36a51315a7f272ca7d628f
      next: "2026-12-31T08:33:44Z"
time: "2026-12-31T07:33:45Z"
