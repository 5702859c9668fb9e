engine:
  metadata:
    annotations:
      runengine.dev/origin: work/b7f763bf-6b45-41e3-b7e3-11b23fe9fcd0
    creationTimestamp: "2027-01-01T02:36:54Z"
    generation: 2
    name: work
    namespace: stored-namespace
    uid: b7f763bf-6b45-41e3-b7e3-11b23fe9fcd0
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
    runID: "41"
    template:
      metadata: {}
      spec:
        containers:
        - image: registry.invalid/work:1
          name: runner
          resources: {}
    workers:
      parallelism: 1
      values:
      - a
      - b
      - c
  status:
    attempt: 1
    attempts:
    - finishTime: "2027-01-01T02:36:55Z"
      finishedWork: container runner in pod work-7fc9d52b-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: A stop was requested.
      node: node-a
      number: 1
      outcomeTime: "2027-01-01T02:36:55Z"
      podName: work-7fc9d52b-1-1
      podUID: e0523ced-aede-472a-8010-ca4494d241e9
      reason: StopRequested
      startTime: "2027-01-01T02:36:54Z"
    cleanup:
      removed:
        Pod: 2
    conditions:
    - lastTransitionTime: "2027-01-01T02:36:55Z"
      message: ""
      observedGeneration: 2
      reason: StopRequested
      status: "True"
      type: Finished
    - lastTransitionTime: "2027-01-01T02:36:55Z"
      message: A stop was requested.
      observedGeneration: 2
      reason: StopRequested
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2027-01-01T02:36:55Z"
      message: ""
      observedGeneration: 2
      reason: StopRequested
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2027-01-01T02:36:55Z"
      message: A stop was requested.
      observedGeneration: 2
      reason: StopRequested
      status: "True"
      type: Stalled
    - lastTransitionTime: "2027-01-01T02:36:54Z"
      message: A stop was requested.
      observedGeneration: 2
      reason: StopRequested
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-01T02:36:55Z"
      message: ""
      observedGeneration: 2
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2027-01-01T02:36:54Z"
      message: ""
      observedGeneration: 2
      reason: InputsMatch
      status: "True"
      type: UpToDate
    finishTime: "2027-01-01T02:36:55Z"
    inputs:
      emptyFields: none
      engine: 20a39c84dd55d4bec4c2ddfc
      run: b820524b4790e1ad2d7b2c12
      saved: b820524b4790e1ad2d7b2c12
      saving: true
      work: b820524b4790e1ad2d7b2c12
      workers:
        byValue: true
    mayHaveStarted: true
    message: A stop was requested.
    observedGeneration: 2
    observedState: stop
    once:
      caughtUp: true
      marker: work-6af162c39abcb01c6f9b
    phase: Stopped
    podName: work-7fc9d52b-1-1
    queue:
      failed: 0
      onFailure: Drain
      parallelism: 1
      pods: 2
      succeeded: 1
      succeededIndexes: "0"
      total: 3
      unclearIndexes: "1"
      values: d488e624cd71bd4fc6ea8a4e
    reason: StopRequested
    record:
      name: work-7fc9d52b-1
      requestedWith: integration.test
      state: Sealed
      trigger: Creation
    run: 1
    runID: "41"
    selector: runengine.dev/engine-uid=b7f763bf-6b45-41e3-b7e3-11b23fe9fcd0
    settings:
      mode: Graceful
      once: true
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2027-01-01T02:36:54Z"
    workers:
    - closed: true
      exitCode: 0
      finishTime: "2027-01-01T02:36:55Z"
      index: 0
      mayHaveStarted: true
      node: node-a
      podName: work-7fc9d52b-1-1
      podUID: e0523ced-aede-472a-8010-ca4494d241e9
      reason: RunnerSucceeded
      startTime: "2027-01-01T02:36:54Z"
      state: Ended
      value: a
    - closed: true
      exitCode: 0
      finishTime: "2027-01-01T02:36:55Z"
      index: 1
      mayHaveStarted: true
      node: node-a
      podName: work-7fc9d52b-1-1-w1
      podUID: 303ade66-128c-4c3e-8627-e2e3a8819006
      reason: Aborted
      startTime: "2027-01-01T02:36:55Z"
      state: Ended
      unclear: true
      value: b
markers:
- apiVersion: runengine.dev/v1alpha1
  engine: work
  engineUID: b7f763bf-6b45-41e3-b7e3-11b23fe9fcd0
  inputs: b820524b4790e1ad2d7b2c12
  kind: RunMarker
  metadata:
    creationTimestamp: "2027-01-01T02:36:54Z"
    generation: 2
    labels:
      runengine.dev/engine: work
    name: work-6af162c39abcb01c6f9b
    namespace: stored-namespace
    uid: 0db154d5-0031-45ae-97c6-e5952bb54194
  outcome: Unclear
  run: 1
  runID: "41"
  series: work
  startTime: "2027-01-01T02:36:54Z"
  workers:
    digest: d488e624cd71bd4fc6ea8a4e
    succeededIndexes: "0"
    total: 3
    unclearIndexes: "1"
    values:
    - a
    - b
    - c
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNU9LtkwxNUrSNdQ11C8qzctLLeICBAAA//8IlCp1GQAAAA==
    main: true
    pod: work-7fc9d52b-1-1
    role: runner
    worker: 0
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNU9LtkwxNUrSNdQ11C031C8qzctLLeICBAAA//+9+fTmHAAAAA==
    main: true
    pod: work-7fc9d52b-1-1-w1
    role: runner
    worker: 1
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2027-01-01T02:36:55Z","expires":"2027-01-31T02:36:55Z","sealed":true,"bytes":2484,"contentBytes":140}'
    creationTimestamp: "2027-01-01T02:36:55Z"
    generation: 3
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: b7f763bf-6b45-41e3-b7e3-11b23fe9fcd0
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-7fc9d52b-1
    namespace: stored-namespace
    uid: 29b93936-ebb3-4b9f-be02-beaa7e45aecc
  sealed: true
  spec:
    digest: b820524b4790e1ad2d7b2c12
    engine: work
    engineCreationTime: "2027-01-01T02:36:54Z"
    engineUID: b7f763bf-6b45-41e3-b7e3-11b23fe9fcd0
    requestedWith: integration.test
    run: 1
    runID: "41"
    series: work
    trigger: Creation
  status:
    attempts:
    - finishTime: "2027-01-01T02:36:55Z"
      finishedWork: container runner in pod work-7fc9d52b-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: A stop was requested.
      node: node-a
      number: 1
      outcomeTime: "2027-01-01T02:36:55Z"
      podName: work-7fc9d52b-1-1
      podUID: e0523ced-aede-472a-8010-ca4494d241e9
      reason: StopRequested
      startTime: "2027-01-01T02:36:54Z"
    cleanup:
      removed:
        Pod: 2
    finishTime: "2027-01-01T02:36:55Z"
    message: A stop was requested.
    phase: Stopped
    queue:
      failed: 0
      onFailure: Drain
      parallelism: 1
      pods: 2
      succeeded: 1
      succeededIndexes: "0"
      total: 3
      unclearIndexes: "1"
      values: d488e624cd71bd4fc6ea8a4e
    reason: StopRequested
    startTime: "2027-01-01T02:36:54Z"
    workers:
    - closed: true
      exitCode: 0
      finishTime: "2027-01-01T02:36:55Z"
      index: 0
      mayHaveStarted: true
      node: node-a
      podName: work-7fc9d52b-1-1
      podUID: e0523ced-aede-472a-8010-ca4494d241e9
      reason: RunnerSucceeded
      startTime: "2027-01-01T02:36:54Z"
      state: Ended
      value: a
    - closed: true
      exitCode: 0
      finishTime: "2027-01-01T02:36:55Z"
      index: 1
      mayHaveStarted: true
      node: node-a
      podName: work-7fc9d52b-1-1-w1
      podUID: 303ade66-128c-4c3e-8627-e2e3a8819006
      reason: Aborted
      startTime: "2027-01-01T02:36:55Z"
      state: Ended
      unclear: true
      value: b
revisions:
- data:
    values:
    - a
    - b
    - c
  metadata:
    creationTimestamp: "2027-01-01T02:36:54Z"
    labels:
      runengine.dev/run: "1"
      runengine.dev/values-of: b7f763bf-6b45-41e3-b7e3-11b23fe9fcd0
    name: runengine-b7f763bf-6b45-41e3-b7e3-11b23fe9fcd0-1-values-d488e624cd71bd4fc6ea8a4e
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      kind: RunEngine
      name: work
      uid: b7f763bf-6b45-41e3-b7e3-11b23fe9fcd0
    uid: 1134f66a-92fb-4df6-8510-ff05a81fe988
  revision: 1
time: "2027-01-01T02:36:57Z"
