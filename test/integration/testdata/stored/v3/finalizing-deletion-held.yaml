engine:
  metadata:
    annotations:
      runengine.dev/origin: work/f053877b-2659-46b7-8129-179af927b2d7
    creationTimestamp: "2026-12-31T07:33:42Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-31T07:33:43Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 2
    name: work
    namespace: stored-namespace
    uid: f053877b-2659-46b7-8129-179af927b2d7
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
      finishTime: "2026-12-31T07:33:44Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The engine was deleted.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      podName: work-37a4db30-1-1
      podUID: 4febd804-0d92-40e4-870c-ddb6ac4eff5c
      reason: EngineDeleted
      startTime: "2026-12-31T07:33:43Z"
    cleanup:
      removed:
        Pod: 1
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 2
      reason: EngineDeleted
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 2
      reason: EngineDeleted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: 'The engine was deleted. The teardown pod cannot be created yet, and
        will be tried again: pods is forbidden: exceeded quota: pods, requested: pods=1,
        used: pods=1, limited: pods=1 – The engine stays until its teardown has succeeded;
        set engineState to kill to let it go.'
      observedGeneration: 2
      reason: EngineDeleted
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 2
      reason: EngineDeleted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 2
      reason: EngineDeleted
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: 'The teardown pod cannot be created yet, and will be tried again: pods
        is forbidden: exceeded quota: pods, requested: pods=1, used: pods=1, limited:
        pods=1. The engine stays until its teardown has succeeded; set engineState
        to kill to let it go.'
      observedGeneration: 2
      reason: CleanupStuck
      status: "False"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:42Z"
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
    messageParts:
      notes:
      - The engine stays until its teardown has succeeded; set engineState to kill
        to let it go.
      text: 'The engine was deleted. The teardown pod cannot be created yet, and will
        be tried again: pods is forbidden: exceeded quota: pods, requested: pods=1,
        used: pods=1, limited: pods=1'
    observedGeneration: 2
    observedState: active
    phase: Finalizing
    podName: work-37a4db30-1-1
    reason: EngineDeleted
    record:
      name: work-37a4db30-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=f053877b-2659-46b7-8129-179af927b2d7
    settings:
      holdDeletion: true
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
      teardownTimeoutSeconds: 300
    startTime: "2026-12-31T07:33:42Z"
    teardown:
      message: 'The teardown pod cannot be created yet, and will be tried again: pods
        is forbidden: exceeded quota: pods, requested: pods=1, used: pods=1, limited:
        pods=1'
      startTime: "2026-12-31T07:33:44Z"
      state: Running
      try: 1
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNTZPNElJMjbQNdQ11C8qzctLLeICBAAA///eaEREGQAAAA==
    main: true
    pod: work-37a4db30-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T07:33:43Z","expires":"2027-01-30T07:33:43Z","bytes":1115,"contentBytes":68}'
    creationTimestamp: "2026-12-31T07:33:44Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: f053877b-2659-46b7-8129-179af927b2d7
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-37a4db30-1
    namespace: stored-namespace
    uid: 657141c2-d5e6-4db2-9263-566ae98914d9
  spec:
    digest: 3d7a754e351f51aafd98b240
    engine: work
    engineCreationTime: "2026-12-31T07:33:42Z"
    engineUID: f053877b-2659-46b7-8129-179af927b2d7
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
      outcomeTime: "2026-12-31T07:33:43Z"
      podName: work-37a4db30-1-1
      podUID: 4febd804-0d92-40e4-870c-ddb6ac4eff5c
      reason: EngineDeleted
      startTime: "2026-12-31T07:33:43Z"
    cleanup:
      startTime: "2026-12-31T07:33:43Z"
    message: The engine was deleted.
    phase: Finalizing
    reason: EngineDeleted
    startTime: "2026-12-31T07:33:42Z"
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
    creationTimestamp: "2026-12-31T07:33:42Z"
    labels:
      runengine.dev/inputs-of: f053877b-2659-46b7-8129-179af927b2d7
      runengine.dev/run: "1"
    name: runengine-f053877b-2659-46b7-8129-179af927b2d7-1-3d7a754e351f51aafd98b240
    namespace: stored-namespace
    uid: d26babbe-bf74-41b7-ae7e-dc16002968ca
  revision: 1
time: "2026-12-31T07:33:44Z"
