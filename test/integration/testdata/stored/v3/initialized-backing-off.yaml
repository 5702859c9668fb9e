engine:
  metadata:
    annotations:
      runengine.dev/origin: work/6012f311-dc32-4695-a5c6-064e81a7ef96
    creationTimestamp: "2026-12-31T07:33:42Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 2
    name: work
    namespace: stored-namespace
    uid: 6012f311-dc32-4695-a5c6-064e81a7ef96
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
      backoffSeconds: 4
      limit: 1
      maxBackoffSeconds: 300
      startLimit: 3
    template:
      metadata: {}
      spec:
        containers:
        - image: registry.invalid/work:2
          name: runner
          resources: {}
  status:
    attempt: 2
    attempts:
    - exitCode: 1
      finishTime: "2026-12-31T07:33:43Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-3d9c9ab3-1-1 exited with code 1.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      podName: work-3d9c9ab3-1-1
      podUID: 10d745f2-8861-4145-a60e-7c4d25310e1b
      reason: RunnerFailed
      startTime: "2026-12-31T07:33:43Z"
    - number: 2
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 2
      reason: BackingOff
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 2
      reason: BackingOff
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: 'Attempt 2 starts at 2026-12-31T07:33:47Z. Attempt 1 ended as RunnerFailed:
        The runner in pod work-3d9c9ab3-1-1 exited with code 1.'
      observedGeneration: 2
      reason: BackingOff
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 2
      reason: BackingOff
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 2
      reason: BackingOff
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 2
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: The inputs were edited after run 1 took them. A new run will use the
        present ones.
      observedGeneration: 2
      reason: InputsChanged
      status: "False"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
      saved: f5e098170852b199fa83d62a
      saving: true
    mayHaveStarted: true
    message: 'Attempt 2 starts at 2026-12-31T07:33:47Z. Attempt 1 ended as RunnerFailed:
      The runner in pod work-3d9c9ab3-1-1 exited with code 1.'
    observedGeneration: 2
    observedState: active
    phase: Initialized
    reason: BackingOff
    record:
      name: work-3d9c9ab3-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    retries:
      limit: 1
    run: 1
    selector: runengine.dev/engine-uid=6012f311-dc32-4695-a5c6-064e81a7ef96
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
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 6012f311-dc32-4695-a5c6-064e81a7ef96
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-3d9c9ab3-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 6012f311-dc32-4695-a5c6-064e81a7ef96
    uid: 10d745f2-8861-4145-a60e-7c4d25310e1b
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=6012f311-dc32-4695-a5c6-064e81a7ef96
      - name: RUNENGINE_UID
        value: 6012f311-dc32-4695-a5c6-064e81a7ef96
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
        name: kube-api-access-k5fvv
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
    - name: kube-api-access-k5fvv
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
      lastTransitionTime: "2026-12-31T07:33:43Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:43Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:43Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:43Z"
      reason: PodFailed
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:43Z"
      reason: PodFailed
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
          exitCode: 1
          finishedAt: "2026-12-31T07:33:43Z"
          reason: Error
          startedAt: "2026-12-31T07:33:43Z"
    observedGeneration: 1
    phase: Failed
    qosClass: BestEffort
    startTime: "2026-12-31T07:33:43Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNU6xTLZMTDLWNdQ11C8qzctLLeICBAAA//+CnQKHGQAAAA==
    main: true
    pod: work-3d9c9ab3-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T07:33:44Z","expires":"2027-01-30T07:33:44Z","bytes":1509,"contentBytes":68}'
    creationTimestamp: "2026-12-31T07:33:44Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 6012f311-dc32-4695-a5c6-064e81a7ef96
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-3d9c9ab3-1
    namespace: stored-namespace
    uid: 4ef167a5-b56e-44a9-a0b8-ac2a618d79c3
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T07:33:42Z"
    engineUID: 6012f311-dc32-4695-a5c6-064e81a7ef96
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 1
      finishTime: "2026-12-31T07:33:43Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-3d9c9ab3-1-1 exited with code 1.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      podName: work-3d9c9ab3-1-1
      podUID: 10d745f2-8861-4145-a60e-7c4d25310e1b
      reason: RunnerFailed
      startTime: "2026-12-31T07:33:43Z"
    exitCode: 1
    message: The runner in pod work-3d9c9ab3-1-1 exited with code 1. Saving the run's
      record.
    phase: Finalizing
    reason: RunnerFailed
    startTime: "2026-12-31T07:33:42Z"
revisions:
- data:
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
      runengine.dev/inputs-of: 6012f311-dc32-4695-a5c6-064e81a7ef96
      runengine.dev/run: "1"
    name: runengine-6012f311-dc32-4695-a5c6-064e81a7ef96-1-f5e098170852b199fa83d62a
    namespace: stored-namespace
    uid: 4891eaed-dcd4-4bf1-bcc4-7c54d4a2a343
  revision: 1
time: "2026-12-31T07:33:44Z"
