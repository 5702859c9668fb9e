engine:
  metadata:
    annotations:
      runengine.dev/origin: work/21ace647-dc5f-4c0a-9b3d-9e1a61aec62f
    creationTimestamp: "2027-01-01T02:36:57Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 21ace647-dc5f-4c0a-9b3d-9e1a61aec62f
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
    - number: 1
    conditions:
    - lastTransitionTime: "2027-01-01T02:36:57Z"
      message: ""
      observedGeneration: 1
      reason: WaitingForRestart
      status: "False"
      type: Finished
    - lastTransitionTime: "2027-01-01T02:36:57Z"
      message: ""
      observedGeneration: 1
      reason: WaitingForRestart
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2027-01-01T02:36:57Z"
      message: ""
      observedGeneration: 1
      reason: WaitingForRestart
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2027-01-01T02:36:57Z"
      message: 'runID "41" began a run at 2027-01-01T02:36:54Z whose end is not clear,
        or was not clean. These workers may have finished: b. With engineState continue,
        only what has not succeeded runs. Check that. To run it, set engineState to
        restart. If it is done: kubectl runengine acknowledge work -n stored-namespace
        --done'
      observedGeneration: 1
      reason: WaitingForRestart
      status: "True"
      type: Stalled
    - lastTransitionTime: "2027-01-01T02:36:57Z"
      message: 'runID "41" began a run at 2027-01-01T02:36:54Z whose end is not clear,
        or was not clean. These workers may have finished: b. With engineState continue,
        only what has not succeeded runs. Check that. To run it, set engineState to
        restart. If it is done: kubectl runengine acknowledge work -n stored-namespace
        --done'
      observedGeneration: 1
      reason: WaitingForRestart
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-01T02:36:57Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2027-01-01T02:36:57Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: 20a39c84dd55d4bec4c2ddfc
      run: b820524b4790e1ad2d7b2c12
      work: b820524b4790e1ad2d7b2c12
      workers:
        byValue: true
    message: 'runID "41" began a run at 2027-01-01T02:36:54Z whose end is not clear,
      or was not clean. These workers may have finished: b. With engineState continue,
      only what has not succeeded runs. Check that. To run it, set engineState to
      restart. If it is done: kubectl runengine acknowledge work -n stored-namespace
      --done'
    observedGeneration: 1
    observedState: active
    once:
      caughtUp: true
    phase: Initialized
    queue:
      failed: 0
      onFailure: Abort
      parallelism: 1
      succeeded: 0
      total: 0
    reason: WaitingForRestart
    record:
      name: work-5910965e-1
      state: Open
      trigger: Creation
    run: 1
    runID: "41"
    selector: runengine.dev/engine-uid=21ace647-dc5f-4c0a-9b3d-9e1a61aec62f
    settings:
      mode: Graceful
      once: true
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2027-01-01T02:36:57Z"
markers:
- apiVersion: runengine.dev/v1alpha1
  engine: work
  engineUID: cc225777-71c8-4c9d-9785-f4432c0cda6d
  inputs: b820524b4790e1ad2d7b2c12
  kind: RunMarker
  metadata:
    creationTimestamp: "2027-01-01T02:36:54Z"
    generation: 2
    labels:
      runengine.dev/engine: work
    name: work-6af162c39abcb01c6f9b
    namespace: stored-namespace
    uid: ddaf9f65-012f-47c3-a3c4-749d7a3e4047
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
    data: H4sIAAAAAAAA/yrPL8rWTU5JNE1LM7HQNdQ11C8qzctLLeICBAAA//+IwNLZGQAAAA==
    main: true
    pod: work-cda5ff48-1-1
    role: runner
    worker: 0
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWTU5JNE1LM7HQNdQ11C031C8qzctLLeICBAAA///vAHBqHAAAAA==
    main: true
    pod: work-cda5ff48-1-1-w1
    role: runner
    worker: 1
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2027-01-01T02:36:55Z","expires":"2027-01-31T02:36:55Z","sealed":true,"bytes":2484,"contentBytes":140}'
    creationTimestamp: "2027-01-01T02:36:55Z"
    generation: 3
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: cc225777-71c8-4c9d-9785-f4432c0cda6d
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-cda5ff48-1
    namespace: stored-namespace
    uid: c5705995-840f-4a02-aea8-f4ebb54e36ad
  sealed: true
  spec:
    digest: b820524b4790e1ad2d7b2c12
    engine: work
    engineCreationTime: "2027-01-01T02:36:54Z"
    engineUID: cc225777-71c8-4c9d-9785-f4432c0cda6d
    requestedWith: integration.test
    run: 1
    runID: "41"
    series: work
    trigger: Creation
  status:
    attempts:
    - finishTime: "2027-01-01T02:36:55Z"
      finishedWork: container runner in pod work-cda5ff48-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: A stop was requested.
      node: node-a
      number: 1
      outcomeTime: "2027-01-01T02:36:55Z"
      podName: work-cda5ff48-1-1
      podUID: 24e5a2f0-12f9-4c1b-82ed-5d65840d2e1e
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
      finishTime: "2027-01-01T02:36:54Z"
      index: 0
      mayHaveStarted: true
      node: node-a
      podName: work-cda5ff48-1-1
      podUID: 24e5a2f0-12f9-4c1b-82ed-5d65840d2e1e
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
      podName: work-cda5ff48-1-1-w1
      podUID: 12fb95f1-15b0-40fe-a0c7-41ca25ccc464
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
      runengine.dev/values-of: cc225777-71c8-4c9d-9785-f4432c0cda6d
    name: runengine-cc225777-71c8-4c9d-9785-f4432c0cda6d-1-values-d488e624cd71bd4fc6ea8a4e
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      kind: RunEngine
      name: work
      uid: cc225777-71c8-4c9d-9785-f4432c0cda6d
    uid: 67f79572-6343-4f5c-880d-2e8ec9445a90
  revision: 1
time: "2027-01-01T02:36:57Z"
