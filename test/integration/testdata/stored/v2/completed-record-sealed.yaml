engine:
  metadata:
    creationTimestamp: "2026-12-27T11:17:04Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 8521c51c-e9db-4703-9ea1-14bc6e5890f2
  spec:
    cleanup:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    degradedAfterSeconds: 300
    engineState: active
    historyLimit: 5
    records:
      keep: 1
      ttlSeconds: 2592000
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
      finishTime: "2026-12-27T11:17:04Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-7f9329eb-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-27T11:17:04Z"
      podName: work-7f9329eb-1-1
      podUID: 770f0340-4167-42be-bc7d-786f6c3b46e4
      reason: RunnerSucceeded
      startTime: "2026-12-27T11:17:04Z"
    conditions:
    - lastTransitionTime: "2026-12-27T11:17:04Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-27T11:17:04Z"
      message: The runner in pod work-7f9329eb-1-1 exited 0.
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-27T11:17:04Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-27T11:17:04Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-27T11:17:04Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-27T11:17:04Z"
      message: ""
      observedGeneration: 1
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-27T11:17:04Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 0
    finishTime: "2026-12-27T11:17:04Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: The runner in pod work-7f9329eb-1-1 exited 0.
    observedGeneration: 1
    observedState: active
    phase: Completed
    podName: work-7f9329eb-1-1
    pods:
    - name: work-7f9329eb-1-1
      node: node-a
      role: runner
      since: "2026-12-27T11:17:04Z"
      state: Succeeded
    reason: RunnerSucceeded
    record:
      name: work-7f9329eb-1
      requestedWith: integration.test
      state: Sealed
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=8521c51c-e9db-4703-9ea1-14bc6e5890f2
    startTime: "2026-12-27T11:17:04Z"
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: f5e098170852b199fa83d62a
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-27T11:17:04Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 8521c51c-e9db-4703-9ea1-14bc6e5890f2
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-7f9329eb-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 8521c51c-e9db-4703-9ea1-14bc6e5890f2
    uid: 770f0340-4167-42be-bc7d-786f6c3b46e4
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=8521c51c-e9db-4703-9ea1-14bc6e5890f2
      - name: RUNENGINE_UID
        value: 8521c51c-e9db-4703-9ea1-14bc6e5890f2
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
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-6292w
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
    - name: kube-api-access-6292w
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
      lastTransitionTime: "2026-12-27T11:17:04Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T11:17:04Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T11:17:04Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T11:17:04Z"
      reason: PodCompleted
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T11:17:04Z"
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
          finishedAt: "2026-12-27T11:17:04Z"
          reason: Completed
          startedAt: "2026-12-27T11:17:04Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-27T11:17:04Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNU+zNDayTE3SNdQ11C8qzctLLeICBAAA//+fy1ZdGQAAAA==
    main: true
    pod: work-7f9329eb-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":1,"expires":"2027-01-26T11:17:04Z","sealed":true,"bytes":1181,"contentBytes":68}'
    creationTimestamp: "2026-12-27T11:17:04Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 8521c51c-e9db-4703-9ea1-14bc6e5890f2
      runengine.dev/run: "1"
    name: work-7f9329eb-1
    namespace: stored-namespace
    uid: e541740a-3099-4f27-acc2-f69c0f858af9
  sealed: true
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-27T11:17:04Z"
    engineUID: 8521c51c-e9db-4703-9ea1-14bc6e5890f2
    requestedWith: integration.test
    run: 1
    trigger: Creation
  status:
    attempts:
    - exitCode: 0
      finishTime: "2026-12-27T11:17:04Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-7f9329eb-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-27T11:17:04Z"
      podName: work-7f9329eb-1-1
      podUID: 770f0340-4167-42be-bc7d-786f6c3b46e4
      reason: RunnerSucceeded
      startTime: "2026-12-27T11:17:04Z"
    exitCode: 0
    finishTime: "2026-12-27T11:17:04Z"
    message: The runner in pod work-7f9329eb-1-1 exited 0.
    phase: Completed
    reason: RunnerSucceeded
    startTime: "2026-12-27T11:17:04Z"
time: "2026-12-27T11:17:04Z"
