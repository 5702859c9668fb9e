engine:
  metadata:
    annotations:
      runengine.dev/origin: work/8f4088ed-58dd-440d-bf87-063ac4db848d
    creationTimestamp: "2026-12-31T03:39:08Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 8f4088ed-58dd-440d-bf87-063ac4db848d
  spec:
    cleanup:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
      teardown:
        command:
        - /undo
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
    - exitCode: 0
      finishTime: "2026-12-31T03:39:14Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-66940b46-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:14Z"
      podName: work-66940b46-1-1
      podUID: 446fda3f-c2e2-4b19-8678-2aee80481c8a
      reason: RunnerSucceeded
      startTime: "2026-12-31T03:39:13Z"
    conditions:
    - lastTransitionTime: "2026-12-31T03:39:11Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T03:39:11Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T03:39:11Z"
      message: The runner in pod work-66940b46-1-1 exited 0. The teardown is running
        in pod work-66940b46-1-1-teardown-1.
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T03:39:11Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T03:39:11Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T03:39:11Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T03:39:11Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 0
    inputs:
      emptyFields: none
      engine: a6c8e6d49b98690076dd8639
      run: 3d7a754e351f51aafd98b240
      saved: 3d7a754e351f51aafd98b240
      saving: true
      teardown: true
    mayHaveStarted: true
    message: The runner in pod work-66940b46-1-1 exited 0. The teardown is running
      in pod work-66940b46-1-1-teardown-1.
    observedGeneration: 1
    observedState: active
    phase: Finalizing
    podName: work-66940b46-1-1
    pods:
    - name: work-66940b46-1-1-teardown-1
      node: node-a
      role: teardown
      since: "2026-12-31T03:39:16Z"
      state: Running
    reason: RunnerSucceeded
    record:
      name: work-66940b46-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=8f4088ed-58dd-440d-bf87-063ac4db848d
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
      teardownTimeoutSeconds: 300
    startTime: "2026-12-31T03:39:11Z"
    teardown:
      message: The teardown is running in pod work-66940b46-1-1-teardown-1.
      podName: work-66940b46-1-1-teardown-1
      podUID: 5a5440c7-bbba-4b8a-9fc8-3b61b5d74e15
      startTime: "2026-12-31T03:39:16Z"
      state: Running
      try: 1
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/has-teardown: "true"
      runengine.dev/inputs: 3d7a754e351f51aafd98b240
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T03:39:12Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 8f4088ed-58dd-440d-bf87-063ac4db848d
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-66940b46-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 8f4088ed-58dd-440d-bf87-063ac4db848d
    uid: 446fda3f-c2e2-4b19-8678-2aee80481c8a
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=8f4088ed-58dd-440d-bf87-063ac4db848d
      - name: RUNENGINE_UID
        value: 8f4088ed-58dd-440d-bf87-063ac4db848d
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
        name: kube-api-access-bqrzt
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
    - name: kube-api-access-bqrzt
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
      lastTransitionTime: "2026-12-31T03:39:13Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:14Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:13Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:14Z"
      reason: PodCompleted
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:14Z"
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
          finishedAt: "2026-12-31T03:39:14Z"
          reason: Completed
          startedAt: "2026-12-31T03:39:13Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T03:39:13Z"
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/has-teardown: "true"
      runengine.dev/inputs: 3d7a754e351f51aafd98b240
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: runner
      runengine.dev/try: "1"
    creationTimestamp: "2026-12-31T03:39:16Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 8f4088ed-58dd-440d-bf87-063ac4db848d
      runengine.dev/role: teardown
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-66940b46-1-1-teardown-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ControllerRevision
      name: runengine-8f4088ed-58dd-440d-bf87-063ac4db848d-1-3d7a754e351f51aafd98b240
      uid: 52b60bce-04b2-48f6-8e6f-059cc084b5f9
    uid: 5a5440c7-bbba-4b8a-9fc8-3b61b5d74e15
  spec:
    containers:
    - command:
      - /undo
      env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=8f4088ed-58dd-440d-bf87-063ac4db848d
      - name: RUNENGINE_UID
        value: 8f4088ed-58dd-440d-bf87-063ac4db848d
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
      - name: RUNENGINE_OUTCOME
        value: Completed
      - name: RUNENGINE_REASON
        value: RunnerSucceeded
      - name: RUNENGINE_OUTPUTS
        value: '{}'
      - name: RUNENGINE_CHANGED_TARGETS
        value: '[]'
      image: registry.invalid/work:1
      imagePullPolicy: IfNotPresent
      name: runner
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-pfzmt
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
    - name: kube-api-access-pfzmt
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
      lastTransitionTime: "2026-12-31T03:39:16Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:16Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:16Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:16Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:16Z"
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
          startedAt: "2026-12-31T03:39:16Z"
    observedGeneration: 1
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T03:39:16Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNTOzNDFIMjHTNdQ11C8qzctLLeICBAAA//8TSxPiGQAAAA==
    main: true
    pod: work-66940b46-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T03:39:16Z","expires":"2027-01-30T03:39:16Z","bytes":1557,"contentBytes":68}'
    creationTimestamp: "2026-12-31T03:39:16Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 8f4088ed-58dd-440d-bf87-063ac4db848d
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-66940b46-1
    namespace: stored-namespace
    uid: 23466342-8835-41b4-a042-9311d909a011
  spec:
    digest: 3d7a754e351f51aafd98b240
    engine: work
    engineCreationTime: "2026-12-31T03:39:08Z"
    engineUID: 8f4088ed-58dd-440d-bf87-063ac4db848d
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 0
      finishTime: "2026-12-31T03:39:14Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-66940b46-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:14Z"
      podName: work-66940b46-1-1
      podUID: 446fda3f-c2e2-4b19-8678-2aee80481c8a
      reason: RunnerSucceeded
      startTime: "2026-12-31T03:39:13Z"
    exitCode: 0
    message: 'The runner in pod work-66940b46-1-1 exited 0. Pod work-66940b46-1-1-teardown-1
      has not started: it is waiting to be scheduled by default-scheduler.'
    phase: Finalizing
    reason: RunnerSucceeded
    startTime: "2026-12-31T03:39:11Z"
    teardown:
      message: 'Pod work-66940b46-1-1-teardown-1 has not started: it is waiting to
        be scheduled by default-scheduler.'
      podName: work-66940b46-1-1-teardown-1
      podUID: 5a5440c7-bbba-4b8a-9fc8-3b61b5d74e15
      startTime: "2026-12-31T03:39:16Z"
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
    creationTimestamp: "2026-12-31T03:39:11Z"
    labels:
      runengine.dev/inputs-of: 8f4088ed-58dd-440d-bf87-063ac4db848d
      runengine.dev/run: "1"
    name: runengine-8f4088ed-58dd-440d-bf87-063ac4db848d-1-3d7a754e351f51aafd98b240
    namespace: stored-namespace
    uid: 52b60bce-04b2-48f6-8e6f-059cc084b5f9
  revision: 1
time: "2026-12-31T03:39:18Z"
