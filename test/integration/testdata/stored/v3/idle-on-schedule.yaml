engine:
  metadata:
    creationTimestamp: "2026-12-31T03:38:59Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: f25d75b1-617b-4d4a-874a-4cae61ac1f95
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
    - lastTransitionTime: "2026-12-31T03:39:01Z"
      message: ""
      observedGeneration: 1
      reason: Scheduled
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T03:39:01Z"
      message: Nothing has run. The next tick is at 2026-12-31T04:38:59Z.
      observedGeneration: 1
      reason: Scheduled
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T03:39:01Z"
      message: ""
      observedGeneration: 1
      reason: Scheduled
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T03:39:01Z"
      message: ""
      observedGeneration: 1
      reason: Scheduled
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T03:39:01Z"
      message: ""
      observedGeneration: 1
      reason: NotNeeded
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T03:39:01Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    message: Nothing has run. The next tick is at 2026-12-31T04:38:59Z.
    observedGeneration: 1
    observedState: active
    phase: Idle
    reason: Scheduled
    run: 0
    schedule:
      countedUntil: "2026-12-31T03:38:59Z"
      digest: de36a51315a7f272ca7d628f
      next: "2026-12-31T04:38:59Z"
time: "2026-12-31T03:39:02Z"
