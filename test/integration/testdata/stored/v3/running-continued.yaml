engine:
  metadata:
    annotations:
      runengine.dev/origin: work/8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a
    creationTimestamp: "2027-01-01T02:36:54Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 3
    name: work
    namespace: stored-namespace
    uid: 8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a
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
    workers:
      parallelism: 1
      values:
      - a
      - b
      - c
  status:
    attempt: 1
    attempts:
    - image: registry.invalid/work:1
      mayHaveStarted: true
      node: node-a
      number: 1
      podName: work-52e20840-2-1-w1
      podUID: 9cfec63c-0613-46b3-ab7f-f070b6fc65ed
      startTime: "2027-01-01T02:36:56Z"
    conditions:
    - lastTransitionTime: "2027-01-01T02:36:55Z"
      message: ""
      observedGeneration: 3
      reason: RunnerStarted
      status: "False"
      type: Finished
    - lastTransitionTime: "2027-01-01T02:36:55Z"
      message: ""
      observedGeneration: 3
      reason: RunnerStarted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2027-01-01T02:36:55Z"
      message: 'Workers: 1 not started, 1 running, 1 skipped.'
      observedGeneration: 3
      reason: RunnerStarted
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2027-01-01T02:36:55Z"
      message: ""
      observedGeneration: 3
      reason: RunnerStarted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2027-01-01T02:36:54Z"
      message: ""
      observedGeneration: 3
      reason: RunnerStarted
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-01T02:36:55Z"
      message: ""
      observedGeneration: 3
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2027-01-01T02:36:54Z"
      message: ""
      observedGeneration: 3
      reason: InputsMatch
      status: "True"
      type: UpToDate
    continues:
      asked: true
      run: 2
      succeededIndexes: "0"
      total: 3
      values: d488e624cd71bd4fc6ea8a4e
    history:
    - attempts: 1
      exitCode: 1
      finishTime: "2027-01-01T02:36:55Z"
      message: '1 of 3 workers failed: b. 1 succeeded, and 1 did not get their turn
        or finish. Value "b": The runner in pod work-52e20840-1-1-w1 exited with code
        1.'
      phase: Failed
      reason: RunnerFailed
      run: 1
      startTime: "2027-01-01T02:36:54Z"
    inputs:
      emptyFields: none
      engine: 20a39c84dd55d4bec4c2ddfc
      run: b820524b4790e1ad2d7b2c12
      saved: b820524b4790e1ad2d7b2c12
      saving: true
      workers:
        byValue: true
    mayHaveStarted: true
    message: 'Workers: 1 not started, 1 running, 1 skipped.'
    observedGeneration: 3
    observedState: active
    phase: Running
    podName: work-52e20840-2-1-w1
    pods:
    - name: work-52e20840-2-1-w1
      node: node-a
      role: runner
      since: "2027-01-01T02:36:56Z"
      state: Running
    queue:
      failed: 0
      onFailure: Drain
      parallelism: 1
      pods: 1
      skipped: 1
      succeeded: 1
      succeededIndexes: "0"
      total: 3
      values: d488e624cd71bd4fc6ea8a4e
    reason: RunnerStarted
    record:
      name: work-52e20840-2
      requestedWith: integration.test
      state: Open
      trigger: Continue
    run: 2
    selector: runengine.dev/engine-uid=8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2027-01-01T02:36:55Z"
    workers:
    - index: 1
      mayHaveStarted: true
      node: node-a
      podName: work-52e20840-2-1-w1
      podUID: 9cfec63c-0613-46b3-ab7f-f070b6fc65ed
      startTime: "2027-01-01T02:36:56Z"
      state: Running
      value: b
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: b820524b4790e1ad2d7b2c12
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: runner
    creationTimestamp: "2027-01-01T02:36:56Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a
      runengine.dev/role: runner
      runengine.dev/run: "2"
      runengine.dev/worker: "1"
      velero.io/exclude-from-backup: "true"
    name: work-52e20840-2-1-w1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a
    uid: 9cfec63c-0613-46b3-ab7f-f070b6fc65ed
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a
      - name: RUNENGINE_UID
        value: 8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a
      - name: RUNENGINE_NAME
        value: work
      - name: RUNENGINE_NAMESPACE
        value: stored-namespace
      - name: RUNENGINE_POD
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.name
      - name: RUNENGINE_SERVICE_ACCOUNT
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: spec.serviceAccountName
      - name: RUNENGINE_RUN
        value: "2"
      - name: RUNENGINE_RUN_ID
      - name: RUNENGINE_ATTEMPT
        value: "1"
      - name: RUNENGINE_STEPS
      - name: RUNENGINE_TARGETS
        value: '[]'
      - name: RUNENGINE_WORKERS
        value: "3"
      - name: RUNENGINE_WORKER
        value: "1"
      - name: RUNENGINE_VALUE
        value: b
      image: registry.invalid/work:1
      imagePullPolicy: IfNotPresent
      name: runner
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-jrr4j
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-a
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-jrr4j
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-01T02:36:56Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2027-01-01T02:36:56Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2027-01-01T02:36:56Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-01T02:36:56Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-01T02:36:56Z"
      status: "True"
      type: Ready
    containerStatuses:
    - containerID: containerd://runner
      image: ""
      imageID: ""
      lastState: {}
      name: runner
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2027-01-01T02:36:56Z"
    observedGeneration: 1
    phase: Running
    qosClass: BestEffort
    startTime: "2027-01-01T02:36:56Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNTVKNTKwMDHQNdQ11C8qzctLLeICBAAA//+4r0LCGQAAAA==
    main: true
    pod: work-52e20840-1-1
    role: runner
    worker: 0
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNTVKNTKwMDHQNdQ11C031C8qzctLLeICBAAA//9IAXFcHAAAAA==
    failed: true
    main: true
    pod: work-52e20840-1-1-w1
    role: runner
    worker: 1
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2027-01-01T02:36:55Z","expires":"2027-01-31T02:36:55Z","sealed":true,"failed":true,"bytes":2954,"contentBytes":140}'
    creationTimestamp: "2027-01-01T02:36:55Z"
    generation: 2
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-52e20840-1
    namespace: stored-namespace
    uid: 799df252-5382-49a3-91d1-2d0737b8333e
  sealed: true
  spec:
    digest: b820524b4790e1ad2d7b2c12
    engine: work
    engineCreationTime: "2027-01-01T02:36:54Z"
    engineUID: 8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 1
      finishTime: "2027-01-01T02:36:55Z"
      finishedWork: container runner in pod work-52e20840-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: '1 of 3 workers failed: b. 1 succeeded, and 1 did not get their turn
        or finish. Value "b": The runner in pod work-52e20840-1-1-w1 exited with code
        1.'
      node: node-a
      number: 1
      outcomeTime: "2027-01-01T02:36:55Z"
      podName: work-52e20840-1-1-w1
      podUID: c3a05086-4251-4bc8-9adf-dbd18f3d1f46
      reason: RunnerFailed
      startTime: "2027-01-01T02:36:54Z"
      worker: 1
    exitCode: 1
    finishTime: "2027-01-01T02:36:55Z"
    message: '1 of 3 workers failed: b. 1 succeeded, and 1 did not get their turn
      or finish. Value "b": The runner in pod work-52e20840-1-1-w1 exited with code
      1.'
    phase: Failed
    queue:
      draining: true
      failed: 1
      failedIndexes: "1"
      failure:
        message: 'Value "b": The runner in pod work-52e20840-1-1-w1 exited with code
          1.'
        reason: RunnerFailed
        worker: 1
      onFailure: Drain
      parallelism: 1
      pods: 2
      succeeded: 1
      succeededIndexes: "0"
      total: 3
      values: d488e624cd71bd4fc6ea8a4e
    reason: RunnerFailed
    startTime: "2027-01-01T02:36:54Z"
    workers:
    - closed: true
      exitCode: 0
      finishTime: "2027-01-01T02:36:54Z"
      index: 0
      mayHaveStarted: true
      node: node-a
      podName: work-52e20840-1-1
      podUID: a1e25b5d-2f9a-4f0c-9eb3-d6a09a405016
      reason: RunnerSucceeded
      startTime: "2027-01-01T02:36:54Z"
      state: Ended
      value: a
    - closed: true
      exitCode: 1
      finishTime: "2027-01-01T02:36:55Z"
      index: 1
      mayHaveStarted: true
      message: The runner in pod work-52e20840-1-1-w1 exited with code 1.
      node: node-a
      podName: work-52e20840-1-1-w1
      podUID: c3a05086-4251-4bc8-9adf-dbd18f3d1f46
      reason: RunnerFailed
      startTime: "2027-01-01T02:36:55Z"
      state: Ended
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
      runengine.dev/values-of: 8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a
    name: runengine-8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a-1-values-d488e624cd71bd4fc6ea8a4e
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      kind: RunEngine
      name: work
      uid: 8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a
    uid: cf558982-5a06-49b5-b1b4-defa740f00cd
  revision: 1
- data:
    template:
      metadata: {}
      spec:
        containers:
        - image: registry.invalid/work:1
          name: runner
          resources: {}
    workers:
      values:
      - a
      - b
      - c
  metadata:
    creationTimestamp: "2027-01-01T02:36:55Z"
    labels:
      runengine.dev/inputs-of: 8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a
      runengine.dev/run: "2"
    name: runengine-8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a-2-b820524b4790e1ad2d7b2c12
    namespace: stored-namespace
    uid: b77f99c8-b660-49b9-b68c-0be6de82f418
  revision: 2
- data:
    values:
    - a
    - b
    - c
  metadata:
    creationTimestamp: "2027-01-01T02:36:55Z"
    labels:
      runengine.dev/run: "2"
      runengine.dev/values-of: 8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a
    name: runengine-8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a-2-values-d488e624cd71bd4fc6ea8a4e
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      kind: RunEngine
      name: work
      uid: 8679a1dd-a55b-4be5-b5fe-d259d6c3cd1a
    uid: 4baa22e1-b0cf-4445-952e-728c8b6f516c
  revision: 2
time: "2027-01-01T02:36:56Z"
