engine:
  metadata:
    annotations:
      runengine.dev/origin: work/34e9803f-6244-4f43-87cd-595c45a2cc23
    creationTimestamp: "2026-12-31T07:33:42Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-31T07:33:43Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 2
    name: work
    namespace: stored-namespace
    uid: 34e9803f-6244-4f43-87cd-595c45a2cc23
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
    - exitCode: 0
      finishTime: "2026-12-31T07:33:43Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-ae9a78fc-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      output: '{"kind":"RunReport","targets":[{"kind":"Flag","name":"read-only","state":"Changed"}]}'
      podName: work-ae9a78fc-1-1
      podUID: e26cf05a-bfb5-4da1-98a1-c02373dffb89
      reason: RunnerSucceeded
      startTime: "2026-12-31T07:33:42Z"
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 2
      reason: RunnerSucceeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: 'Left Changed: Flag stored-namespace/read-only.'
      observedGeneration: 2
      reason: CleanupFailed
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 2
      reason: RunnerSucceeded
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: 'Left Changed: Flag stored-namespace/read-only.'
      observedGeneration: 2
      reason: CleanupFailed
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: 'Left Changed: Flag stored-namespace/read-only.'
      observedGeneration: 2
      reason: CleanupFailed
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: 'Left Changed: Flag stored-namespace/read-only.'
      observedGeneration: 2
      reason: CleanupFailed
      status: "False"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 2
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 0
    finishTime: "2026-12-31T07:33:43Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: 'The runner in pod work-ae9a78fc-1-1 exited 0. Left Changed: Flag stored-namespace/read-only.
      The deleted engine stays until that is acknowledged, or engineState is set to
      kill.'
    messageParts:
      notes:
      - The deleted engine stays until that is acknowledged, or engineState is set
        to kill.
      text: 'The runner in pod work-ae9a78fc-1-1 exited 0. Left Changed: Flag stored-namespace/read-only.'
    observedGeneration: 2
    observedState: active
    phase: Completed
    podName: work-ae9a78fc-1-1
    pods:
    - name: work-ae9a78fc-1-1
      node: node-a
      role: runner
      since: "2026-12-31T07:33:43Z"
      state: Succeeded
    reason: RunnerSucceeded
    record:
      name: work-ae9a78fc-1
      requestedWith: integration.test
      state: Sealed
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=34e9803f-6244-4f43-87cd-595c45a2cc23
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:33:42Z"
    targets:
    - kind: Flag
      name: read-only
      namespace: stored-namespace
      state: Changed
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
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 34e9803f-6244-4f43-87cd-595c45a2cc23
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-ae9a78fc-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 34e9803f-6244-4f43-87cd-595c45a2cc23
    uid: e26cf05a-bfb5-4da1-98a1-c02373dffb89
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=34e9803f-6244-4f43-87cd-595c45a2cc23
      - name: RUNENGINE_UID
        value: 34e9803f-6244-4f43-87cd-595c45a2cc23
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
        name: kube-api-access-6kctp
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
    - name: kube-api-access-6kctp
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
      lastTransitionTime: "2026-12-31T07:33:43Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:42Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:43Z"
      reason: PodCompleted
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:43Z"
      reason: PodCompleted
      status: "False"
      type: Ready
    containerStatuses:
    - containerID: containerd://runner
      image: ""
      imageID: ""
      lastState: {}
      name: runner
      ready: false
      restartCount: 0
      state:
        terminated:
          containerID: containerd://runner
          exitCode: 0
          finishedAt: "2026-12-31T07:33:43Z"
          message: '{"kind":"RunReport","targets":[{"kind":"Flag","name":"read-only","state":"Changed"}]}'
          reason: Completed
          startedAt: "2026-12-31T07:33:42Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T07:33:42Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWTUy1TDS3SEvWNdQ11C8qzctLLeICBAAA//8+TWNTGQAAAA==
    main: true
    pod: work-ae9a78fc-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T07:33:43Z","expires":"2027-01-30T07:33:43Z","sealed":true,"failed":true,"bytes":1611,"contentBytes":68}'
    creationTimestamp: "2026-12-31T07:33:43Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 34e9803f-6244-4f43-87cd-595c45a2cc23
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-ae9a78fc-1
    namespace: stored-namespace
    uid: 603e2f90-4f2b-4a07-a0c9-4c88b88bd62d
  sealed: true
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T07:33:42Z"
    engineUID: 34e9803f-6244-4f43-87cd-595c45a2cc23
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 0
      finishTime: "2026-12-31T07:33:43Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-ae9a78fc-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      output: '{"kind":"RunReport","targets":[{"kind":"Flag","name":"read-only","state":"Changed"}]}'
      podName: work-ae9a78fc-1-1
      podUID: e26cf05a-bfb5-4da1-98a1-c02373dffb89
      reason: RunnerSucceeded
      startTime: "2026-12-31T07:33:42Z"
    exitCode: 0
    finishTime: "2026-12-31T07:33:43Z"
    leftBehind: 'Left Changed: Flag stored-namespace/read-only.'
    message: 'The runner in pod work-ae9a78fc-1-1 exited 0. Left Changed: Flag stored-namespace/read-only.
      Deal with that, then acknowledge it or set engineState to restart.'
    phase: Completed
    reason: RunnerSucceeded
    startTime: "2026-12-31T07:33:42Z"
    targets:
    - kind: Flag
      name: read-only
      namespace: stored-namespace
      state: Changed
time: "2026-12-31T07:33:44Z"
