engine:
  metadata:
    annotations:
      runengine.dev/origin: work/cc386e15-22f3-425b-92df-604f0e8538e8
    creationTimestamp: "2026-12-31T03:38:59Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: cc386e15-22f3-425b-92df-604f0e8538e8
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
    - finishTime: "2026-12-31T03:39:07Z"
      image: registry.invalid/work:1
      message: 'Pod check "invalid-image" gave up on container runner of pod work-798ea73e-1-1.
        InvalidImageName: no such name'
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:05Z"
      podCheck:
        action: Fail
        name: invalid-image
        source: Waiting
      podName: work-798ea73e-1-1
      podUID: 7c360ab2-6847-4c0b-953d-8e8cf2b9d0c8
      reason: PodCheckFailed
    cleanup:
      removed:
        Pod: 1
    conditions:
    - lastTransitionTime: "2026-12-31T03:39:09Z"
      message: ""
      observedGeneration: 1
      reason: PodCheckFailed
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T03:39:09Z"
      message: 'Pod check "invalid-image" gave up on container runner of pod work-798ea73e-1-1.
        InvalidImageName: no such name.'
      observedGeneration: 1
      reason: PodCheckFailed
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T03:39:09Z"
      message: ""
      observedGeneration: 1
      reason: PodCheckFailed
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T03:39:09Z"
      message: 'Pod check "invalid-image" gave up on container runner of pod work-798ea73e-1-1.
        InvalidImageName: no such name.'
      observedGeneration: 1
      reason: PodCheckFailed
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-31T03:39:05Z"
      message: 'Pod check "invalid-image" gave up on container runner of pod work-798ea73e-1-1.
        InvalidImageName: no such name.'
      observedGeneration: 1
      reason: PodCheckFailed
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T03:39:09Z"
      message: ""
      observedGeneration: 1
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T03:39:05Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    finishTime: "2026-12-31T03:39:09Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    message: 'Pod check "invalid-image" gave up on container runner of pod work-798ea73e-1-1.
      InvalidImageName: no such name.'
    observedGeneration: 1
    observedState: active
    phase: Failed
    podName: work-798ea73e-1-1
    reason: PodCheckFailed
    record:
      name: work-798ea73e-1
      requestedWith: integration.test
      state: Sealed
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=cc386e15-22f3-425b-92df-604f0e8538e8
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T03:39:02Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T03:39:09Z","expires":"2027-01-30T03:39:09Z","sealed":true,"failed":true,"bytes":1211}'
    creationTimestamp: "2026-12-31T03:39:10Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: cc386e15-22f3-425b-92df-604f0e8538e8
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-798ea73e-1
    namespace: stored-namespace
    uid: 41d35ed7-cc96-4b04-b5a8-e00d1b7e0b76
  sealed: true
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T03:38:59Z"
    engineUID: cc386e15-22f3-425b-92df-604f0e8538e8
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - finishTime: "2026-12-31T03:39:07Z"
      image: registry.invalid/work:1
      message: 'Pod check "invalid-image" gave up on container runner of pod work-798ea73e-1-1.
        InvalidImageName: no such name'
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:05Z"
      podCheck:
        action: Fail
        name: invalid-image
        source: Waiting
      podName: work-798ea73e-1-1
      podUID: 7c360ab2-6847-4c0b-953d-8e8cf2b9d0c8
      reason: PodCheckFailed
    cleanup:
      removed:
        Pod: 1
    finishTime: "2026-12-31T03:39:09Z"
    message: 'Pod check "invalid-image" gave up on container runner of pod work-798ea73e-1-1.
      InvalidImageName: no such name.'
    phase: Failed
    reason: PodCheckFailed
    startTime: "2026-12-31T03:39:02Z"
time: "2026-12-31T03:39:12Z"
