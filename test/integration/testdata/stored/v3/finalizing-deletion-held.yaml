engine:
  metadata:
    annotations:
      runengine.dev/origin: work/3c027a46-dd56-46ec-a618-de75fa450405
    creationTimestamp: "2026-12-31T03:39:13Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-31T03:39:17Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 2
    name: work
    namespace: stored-namespace
    uid: 3c027a46-dd56-46ec-a618-de75fa450405
  spec:
    cleanup:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
      teardown:
        command:
        - /undo
        holdDeletion: true
        timeoutSeconds: 300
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
    - exitCode: 143
      finishTime: "2026-12-31T03:39:18Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The engine was deleted.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:17Z"
      podName: work-897ab06a-1-1
      podUID: 1f06c061-661b-4258-83ff-e176edba54f6
      reason: EngineDeleted
      startTime: "2026-12-31T03:39:16Z"
    cleanup:
      removed:
        Pod: 1
    conditions:
    - lastTransitionTime: "2026-12-31T03:39:15Z"
      message: ""
      observedGeneration: 2
      reason: EngineDeleted
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T03:39:15Z"
      message: ""
      observedGeneration: 2
      reason: EngineDeleted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T03:39:15Z"
      message: 'The engine was deleted. The teardown pod cannot be created yet, and
        will be tried again: pods is forbidden: exceeded quota: pods, requested: pods=1,
        used: pods=1, limited: pods=1 – The engine stays until its teardown has succeeded;
        set engineState to kill to let it go.'
      observedGeneration: 2
      reason: EngineDeleted
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T03:39:15Z"
      message: ""
      observedGeneration: 2
      reason: EngineDeleted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T03:39:15Z"
      message: ""
      observedGeneration: 2
      reason: EngineDeleted
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T03:39:18Z"
      message: The engine stays until its teardown has succeeded; set engineState
        to kill to let it go.
      observedGeneration: 2
      reason: CleanupStuck
      status: "False"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T03:39:15Z"
      message: ""
      observedGeneration: 2
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 143
    inputs:
      emptyFields: none
      engine: a6c8e6d49b98690076dd8639
      run: 3d7a754e351f51aafd98b240
      saved: 3d7a754e351f51aafd98b240
      saving: true
      teardown: true
    mayHaveStarted: true
    message: 'The engine was deleted. The teardown pod cannot be created yet, and
      will be tried again: pods is forbidden: exceeded quota: pods, requested: pods=1,
      used: pods=1, limited: pods=1 – The engine stays until its teardown has succeeded;
      set engineState to kill to let it go.'
    observedGeneration: 2
    observedState: active
    phase: Finalizing
    podName: work-897ab06a-1-1
    reason: EngineDeleted
    record:
      name: work-897ab06a-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=3c027a46-dd56-46ec-a618-de75fa450405
    settings:
      holdDeletion: true
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
      teardownTimeoutSeconds: 300
    startTime: "2026-12-31T03:39:15Z"
    teardown:
      message: 'The teardown pod cannot be created yet, and will be tried again: pods
        is forbidden: exceeded quota: pods, requested: pods=1, used: pods=1, limited:
        pods=1'
      startTime: "2026-12-31T03:39:18Z"
      state: Running
      try: 1
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWtbA0T0wyMEvUNdQ11C8qzctLLeICBAAA//8W2ZHjGQAAAA==
    main: true
    pod: work-897ab06a-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T03:39:17Z","expires":"2027-01-30T03:39:17Z","bytes":1115,"contentBytes":68}'
    creationTimestamp: "2026-12-31T03:39:18Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 3c027a46-dd56-46ec-a618-de75fa450405
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-897ab06a-1
    namespace: stored-namespace
    uid: 6f70cc07-207e-425e-a724-daa747315b76
  spec:
    digest: 3d7a754e351f51aafd98b240
    engine: work
    engineCreationTime: "2026-12-31T03:39:13Z"
    engineUID: 3c027a46-dd56-46ec-a618-de75fa450405
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - image: registry.invalid/work:1
      mayHaveStarted: true
      message: The engine was deleted.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:17Z"
      podName: work-897ab06a-1-1
      podUID: 1f06c061-661b-4258-83ff-e176edba54f6
      reason: EngineDeleted
      startTime: "2026-12-31T03:39:16Z"
    cleanup:
      startTime: "2026-12-31T03:39:17Z"
    message: The engine was deleted.
    phase: Finalizing
    reason: EngineDeleted
    startTime: "2026-12-31T03:39:15Z"
revisions:
- data:
    teardown:
      command:
      - /undo
    template:
      metadata: {}
      spec:
        containers:
        - image: registry.invalid/work:1
          name: runner
          resources: {}
  metadata:
    creationTimestamp: "2026-12-31T03:39:16Z"
    labels:
      runengine.dev/inputs-of: 3c027a46-dd56-46ec-a618-de75fa450405
      runengine.dev/run: "1"
    name: runengine-3c027a46-dd56-46ec-a618-de75fa450405-1-3d7a754e351f51aafd98b240
    namespace: stored-namespace
    uid: d9dd009a-571c-4b7c-a980-6a92e0baff6f
  revision: 1
time: "2026-12-31T03:39:19Z"
