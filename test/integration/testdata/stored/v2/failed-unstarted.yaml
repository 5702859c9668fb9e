engine:
  metadata:
    creationTimestamp: "2026-12-27T10:34:05Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 0e3b256d-2fb4-475d-8fce-401fc126b18b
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
    - finishTime: "2026-12-27T10:34:06Z"
      image: registry.invalid/work:1
      message: 'Pod check "invalid-image" gave up on container runner of pod work-adfac93c-1-1.
        InvalidImageName: no such name'
      node: node-a
      number: 1
      outcomeTime: "2026-12-27T10:34:06Z"
      podCheck:
        action: Fail
        name: invalid-image
        source: Waiting
      podName: work-adfac93c-1-1
      podUID: 7228feaf-beb4-4032-b8b0-c051ca41d322
      reason: PodCheckFailed
    cleanup:
      removed:
        Pod: 1
    conditions:
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 1
      reason: PodCheckFailed
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: 'Pod check "invalid-image" gave up on container runner of pod work-adfac93c-1-1.
        InvalidImageName: no such name.'
      observedGeneration: 1
      reason: PodCheckFailed
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 1
      reason: PodCheckFailed
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: 'Pod check "invalid-image" gave up on container runner of pod work-adfac93c-1-1.
        InvalidImageName: no such name.'
      observedGeneration: 1
      reason: PodCheckFailed
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: 'Pod check "invalid-image" gave up on container runner of pod work-adfac93c-1-1.
        InvalidImageName: no such name.'
      observedGeneration: 1
      reason: PodCheckFailed
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 1
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    finishTime: "2026-12-27T10:34:06Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    message: 'Pod check "invalid-image" gave up on container runner of pod work-adfac93c-1-1.
      InvalidImageName: no such name.'
    observedGeneration: 1
    observedState: active
    phase: Failed
    podName: work-adfac93c-1-1
    reason: PodCheckFailed
    run: 1
    selector: runengine.dev/engine-uid=0e3b256d-2fb4-475d-8fce-401fc126b18b
    startTime: "2026-12-27T10:34:06Z"
time: "2026-12-27T10:34:06Z"
