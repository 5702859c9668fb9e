engine:
  metadata:
    creationTimestamp: "2026-12-27T10:34:05Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-27T10:34:06Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 2
    name: work
    namespace: stored-namespace
    uid: d1b5f986-ac1a-4909-ab7b-4b9220941ff8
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
      finishTime: "2026-12-27T10:34:06Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The engine was deleted.
      node: node-a
      number: 1
      outcomeTime: "2026-12-27T10:34:06Z"
      podName: work-e880c791-1-1
      podUID: ed6d7ca4-ff9b-470f-b733-6ab50f3ab739
      reason: EngineDeleted
      startTime: "2026-12-27T10:34:06Z"
    cleanup:
      removed:
        Pod: 1
    conditions:
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 2
      reason: EngineDeleted
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 2
      reason: EngineDeleted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: 'The engine was deleted. The teardown pod cannot be created yet, and
        will be tried again: pods is forbidden: exceeded quota: pods, requested: pods=1,
        used: pods=1, limited: pods=1 – The engine stays until its teardown has succeeded;
        set engineState to kill to let it go.'
      observedGeneration: 2
      reason: EngineDeleted
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 2
      reason: EngineDeleted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 2
      reason: EngineDeleted
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: The engine stays until its teardown has succeeded; set engineState
        to kill to let it go.
      observedGeneration: 2
      reason: CleanupStuck
      status: "False"
      type: CleanedUp
    - lastTransitionTime: "2026-12-27T10:34:06Z"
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
    podName: work-e880c791-1-1
    reason: EngineDeleted
    run: 1
    selector: runengine.dev/engine-uid=d1b5f986-ac1a-4909-ab7b-4b9220941ff8
    startTime: "2026-12-27T10:34:06Z"
    teardown:
      message: 'The teardown pod cannot be created yet, and will be tried again: pods
        is forbidden: exceeded quota: pods, requested: pods=1, used: pods=1, limited:
        pods=1'
      startTime: "2026-12-27T10:34:06Z"
      state: Running
      try: 1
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
    creationTimestamp: "2026-12-27T10:34:06Z"
    labels:
      runengine.dev/inputs-of: d1b5f986-ac1a-4909-ab7b-4b9220941ff8
      runengine.dev/run: "1"
    name: runengine-d1b5f986-ac1a-4909-ab7b-4b9220941ff8-1-3d7a754e351f51aafd98b240
    namespace: stored-namespace
    uid: de386635-22fe-433c-bd8e-16ff5acb83e5
  revision: 1
time: "2026-12-27T10:34:06Z"
