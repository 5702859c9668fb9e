engine:
  metadata:
    annotations:
      runengine.dev/origin: work/178bb711-6aef-416d-9ed2-65ec6ebd8ba0
    creationTimestamp: "2026-12-31T07:33:42Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 178bb711-6aef-416d-9ed2-65ec6ebd8ba0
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
    - finishTime: "2026-12-31T07:33:43Z"
      image: registry.invalid/work:1
      message: 'Pod check "invalid-image" gave up on container runner of pod work-f7521312-1-1.
        InvalidImageName: no such name'
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      podCheck:
        action: Fail
        name: invalid-image
        source: Waiting
      podName: work-f7521312-1-1
      podUID: 41ccd9db-0167-4c93-93e7-94aeb6e8811c
      reason: PodCheckFailed
    cleanup:
      removed:
        Pod: 1
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 1
      reason: PodCheckFailed
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: 'Pod check "invalid-image" gave up on container runner of pod work-f7521312-1-1.
        InvalidImageName: no such name.'
      observedGeneration: 1
      reason: PodCheckFailed
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 1
      reason: PodCheckFailed
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: 'Pod check "invalid-image" gave up on container runner of pod work-f7521312-1-1.
        InvalidImageName: no such name.'
      observedGeneration: 1
      reason: PodCheckFailed
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: 'Pod check "invalid-image" gave up on container runner of pod work-f7521312-1-1.
        InvalidImageName: no such name.'
      observedGeneration: 1
      reason: PodCheckFailed
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 1
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    finishTime: "2026-12-31T07:33:44Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    message: 'Pod check "invalid-image" gave up on container runner of pod work-f7521312-1-1.
      InvalidImageName: no such name.'
    observedGeneration: 1
    observedState: active
    phase: Failed
    podName: work-f7521312-1-1
    reason: PodCheckFailed
    record:
      name: work-f7521312-1
      requestedWith: integration.test
      state: Sealed
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=178bb711-6aef-416d-9ed2-65ec6ebd8ba0
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:33:42Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T07:33:44Z","expires":"2027-01-30T07:33:44Z","sealed":true,"failed":true,"bytes":1211}'
    creationTimestamp: "2026-12-31T07:33:44Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 178bb711-6aef-416d-9ed2-65ec6ebd8ba0
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-f7521312-1
    namespace: stored-namespace
    uid: 7f6c4262-c516-4b3f-9c0e-8b826626d5d7
  sealed: true
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T07:33:42Z"
    engineUID: 178bb711-6aef-416d-9ed2-65ec6ebd8ba0
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - finishTime: "2026-12-31T07:33:43Z"
      image: registry.invalid/work:1
      message: 'Pod check "invalid-image" gave up on container runner of pod work-f7521312-1-1.
        InvalidImageName: no such name'
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      podCheck:
        action: Fail
        name: invalid-image
        source: Waiting
      podName: work-f7521312-1-1
      podUID: 41ccd9db-0167-4c93-93e7-94aeb6e8811c
      reason: PodCheckFailed
    cleanup:
      removed:
        Pod: 1
    finishTime: "2026-12-31T07:33:44Z"
    message: 'Pod check "invalid-image" gave up on container runner of pod work-f7521312-1-1.
      InvalidImageName: no such name.'
    phase: Failed
    reason: PodCheckFailed
    startTime: "2026-12-31T07:33:42Z"
time: "2026-12-31T07:33:44Z"
