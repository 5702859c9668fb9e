engine:
  metadata:
    annotations:
      runengine.dev/origin: work/3cb39273-4842-41ac-986e-3bfbcdb5d97b
    creationTimestamp: "2026-12-31T07:33:42Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-31T07:33:43Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 2
    name: work
    namespace: stored-namespace
    uid: 3cb39273-4842-41ac-986e-3bfbcdb5d97b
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
    - image: registry.invalid/work:1
      mayHaveStarted: true
      message: The engine was deleted.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      podName: work-86fc10c2-1-1
      podUID: caa47110-9ad0-432b-b040-ce97d6f496d2
      reason: EngineDeleted
      startTime: "2026-12-31T07:33:42Z"
    cleanup:
      remaining:
      - cause: it has not stopped yet
        kind: Pod
        name: work-86fc10c2-1-1
        node: node-a
      removed:
        Pod: 1
      startTime: "2026-12-31T07:33:43Z"
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 2
      reason: EngineDeleted
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 2
      reason: EngineDeleted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: The engine was deleted. Waiting for Pod work-86fc10c2-1-1 on node node-a
        (it has not stopped yet).
      observedGeneration: 2
      reason: EngineDeleted
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 2
      reason: EngineDeleted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 2
      reason: EngineDeleted
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 2
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 2
      reason: InputsMatch
      status: "True"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: The engine was deleted. Waiting for Pod work-86fc10c2-1-1 on node node-a
      (it has not stopped yet).
    observedGeneration: 2
    observedState: active
    phase: Finalizing
    podName: work-86fc10c2-1-1
    pods:
    - name: work-86fc10c2-1-1
      node: node-a
      role: runner
      since: "2026-12-31T07:33:43Z"
      state: Terminating
    reason: EngineDeleted
    record:
      name: work-86fc10c2-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=3cb39273-4842-41ac-986e-3bfbcdb5d97b
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:33:42Z"
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: f5e098170852b199fa83d62a
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T07:33:42Z"
    deletionGracePeriodSeconds: 30
    deletionTimestamp: "2026-12-31T07:34:13Z"
    finalizers:
    - runengine.dev/outcome
    generation: 2
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 3cb39273-4842-41ac-986e-3bfbcdb5d97b
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-86fc10c2-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 3cb39273-4842-41ac-986e-3bfbcdb5d97b
    uid: caa47110-9ad0-432b-b040-ce97d6f496d2
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=3cb39273-4842-41ac-986e-3bfbcdb5d97b
      - name: RUNENGINE_UID
        value: 3cb39273-4842-41ac-986e-3bfbcdb5d97b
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
        value: "1"
      - name: RUNENGINE_RUN_ID
      - name: RUNENGINE_ATTEMPT
        value: "1"
      - name: RUNENGINE_STEPS
      - name: RUNENGINE_TARGETS
        value: '[]'
      image: registry.invalid/work:1
      imagePullPolicy: IfNotPresent
      name: runner
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-bqxxw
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
    - name: kube-api-access-bqxxw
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
      lastTransitionTime: "2026-12-31T07:33:42Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:42Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:42Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:42Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:42Z"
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
          startedAt: "2026-12-31T07:33:42Z"
    observedGeneration: 1
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T07:33:42Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWtTBLSzY0SDbSNdQ11C8qzctLLeICBAAA//9fxzf5GQAAAA==
    main: true
    pod: work-86fc10c2-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T07:33:43Z","expires":"2027-01-30T07:33:43Z","bytes":1115,"contentBytes":68}'
    creationTimestamp: "2026-12-31T07:33:43Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 3cb39273-4842-41ac-986e-3bfbcdb5d97b
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-86fc10c2-1
    namespace: stored-namespace
    uid: 96babceb-f0aa-47a5-96ab-43ab57569c93
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T07:33:42Z"
    engineUID: 3cb39273-4842-41ac-986e-3bfbcdb5d97b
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
      podName: work-86fc10c2-1-1
      podUID: caa47110-9ad0-432b-b040-ce97d6f496d2
      reason: EngineDeleted
      startTime: "2026-12-31T07:33:42Z"
    cleanup:
      startTime: "2026-12-31T07:33:43Z"
    message: The engine was deleted.
    phase: Finalizing
    reason: EngineDeleted
    startTime: "2026-12-31T07:33:42Z"
time: "2026-12-31T07:33:44Z"
