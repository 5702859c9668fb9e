engine:
  metadata:
    annotations:
      runengine.dev/origin: work/e9773407-bf96-45fb-a951-d989f4b1c0d5
    creationTimestamp: "2026-12-31T07:33:42Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: e9773407-bf96-45fb-a951-d989f4b1c0d5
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
    runID: v1
    series: orders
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
      finishedWork: container runner in pod work-8f5b32b5-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-8f5b32b5-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      podName: work-8f5b32b5-1-1
      podUID: 80ede5c5-f15e-4e1d-9dac-b9e9f2b05196
      reason: RunnerSucceeded
      startTime: "2026-12-31T07:33:43Z"
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: The runner in pod work-8f5b32b5-1-1 exited 0.
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 0
    finishTime: "2026-12-31T07:33:43Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
      work: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: The runner in pod work-8f5b32b5-1-1 exited 0.
    observedGeneration: 1
    observedState: active
    once:
      caughtUp: true
      marker: orders-cea9452946d0e0704f4f
    phase: Completed
    podName: work-8f5b32b5-1-1
    pods:
    - name: work-8f5b32b5-1-1
      node: node-a
      role: runner
      since: "2026-12-31T07:33:43Z"
      state: Succeeded
    reason: RunnerSucceeded
    record:
      name: work-8f5b32b5-1
      requestedWith: integration.test
      state: Sealed
      trigger: Creation
    run: 1
    runID: v1
    selector: runengine.dev/engine-uid=e9773407-bf96-45fb-a951-d989f4b1c0d5
    settings:
      mode: Graceful
      once: true
      policy: Retain
      series: orders
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:33:42Z"
markers:
- apiVersion: runengine.dev/v1alpha1
  engine: work
  engineUID: e9773407-bf96-45fb-a951-d989f4b1c0d5
  inputs: f5e098170852b199fa83d62a
  kind: RunMarker
  metadata:
    creationTimestamp: "2026-12-31T07:33:42Z"
    generation: 2
    labels:
      runengine.dev/engine: work
    name: orders-cea9452946d0e0704f4f
    namespace: stored-namespace
    uid: 534ce8c6-a4d5-4819-b84c-975c1b0d38ea
  outcome: Succeeded
  run: 1
  runID: v1
  series: orders
  startTime: "2026-12-31T07:33:42Z"
  successTime: "2026-12-31T07:33:43Z"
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
      runengine.dev/run-id: v1
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T07:33:42Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: e9773407-bf96-45fb-a951-d989f4b1c0d5
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-8f5b32b5-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: e9773407-bf96-45fb-a951-d989f4b1c0d5
    uid: 80ede5c5-f15e-4e1d-9dac-b9e9f2b05196
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=e9773407-bf96-45fb-a951-d989f4b1c0d5
      - name: RUNENGINE_UID
        value: e9773407-bf96-45fb-a951-d989f4b1c0d5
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
        value: v1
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
        name: kube-api-access-qwvhr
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
    - name: kube-api-access-qwvhr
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
      lastTransitionTime: "2026-12-31T07:33:43Z"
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
          reason: Completed
          startedAt: "2026-12-31T07:33:43Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T07:33:43Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWtUgzTTI2SjLVNdQ11C8qzctLLeICBAAA///4WSmRGQAAAA==
    main: true
    pod: work-8f5b32b5-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T07:33:43Z","expires":"2027-01-30T07:33:43Z","sealed":true,"mended":true,"bytes":1303,"contentBytes":68}'
    creationTimestamp: "2026-12-31T07:33:43Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: e9773407-bf96-45fb-a951-d989f4b1c0d5
      runengine.dev/run: "1"
      runengine.dev/series: orders
    name: work-8f5b32b5-1
    namespace: stored-namespace
    uid: 6e16e89e-77b1-4a86-b071-3376a6e0fdb3
  sealed: true
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T07:33:42Z"
    engineUID: e9773407-bf96-45fb-a951-d989f4b1c0d5
    requestedWith: integration.test
    run: 1
    runID: v1
    series: orders
    trigger: Creation
  status:
    attempts:
    - exitCode: 0
      finishTime: "2026-12-31T07:33:43Z"
      finishedWork: container runner in pod work-8f5b32b5-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-8f5b32b5-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      podName: work-8f5b32b5-1-1
      podUID: 80ede5c5-f15e-4e1d-9dac-b9e9f2b05196
      reason: RunnerSucceeded
      startTime: "2026-12-31T07:33:43Z"
    exitCode: 0
    finishTime: "2026-12-31T07:33:43Z"
    message: The runner in pod work-8f5b32b5-1-1 exited 0.
    phase: Completed
    reason: RunnerSucceeded
    startTime: "2026-12-31T07:33:42Z"
time: "2026-12-31T07:33:44Z"
