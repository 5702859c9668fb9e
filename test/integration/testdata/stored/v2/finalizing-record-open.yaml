engine:
  metadata:
    creationTimestamp: "2026-12-27T11:17:04Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 11236477-c50b-4d70-a8d2-ab247b64c15e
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
    records:
      keep: 30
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
      message: The runner in pod work-792484d3-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-27T11:17:04Z"
      podName: work-792484d3-1-1
      podUID: 46ac5998-7a02-44e9-b2de-27d058cb64b9
      reason: RunnerSucceeded
      startTime: "2026-12-27T11:17:04Z"
    conditions:
    - lastTransitionTime: "2026-12-27T11:17:04Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-27T11:17:04Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-27T11:17:04Z"
      message: The runner in pod work-792484d3-1-1 exited 0. The teardown is running
        in pod work-792484d3-1-1-teardown-1.
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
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
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-27T11:17:04Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-27T11:17:04Z"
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
    message: The runner in pod work-792484d3-1-1 exited 0. The teardown is running
      in pod work-792484d3-1-1-teardown-1.
    observedGeneration: 1
    observedState: active
    phase: Finalizing
    podName: work-792484d3-1-1
    pods:
    - name: work-792484d3-1-1-teardown-1
      node: node-a
      role: teardown
      since: "2026-12-27T11:17:04Z"
      state: Running
    reason: RunnerSucceeded
    record:
      name: work-792484d3-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=11236477-c50b-4d70-a8d2-ab247b64c15e
    startTime: "2026-12-27T11:17:04Z"
    teardown:
      message: The teardown is running in pod work-792484d3-1-1-teardown-1.
      podName: work-792484d3-1-1-teardown-1
      podUID: 288a7540-0000-447c-8585-80a8bed0d814
      startTime: "2026-12-27T11:17:04Z"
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
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-27T11:17:04Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 11236477-c50b-4d70-a8d2-ab247b64c15e
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-792484d3-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 11236477-c50b-4d70-a8d2-ab247b64c15e
    uid: 46ac5998-7a02-44e9-b2de-27d058cb64b9
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=11236477-c50b-4d70-a8d2-ab247b64c15e
      - name: RUNENGINE_UID
        value: 11236477-c50b-4d70-a8d2-ab247b64c15e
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
        name: kube-api-access-rzxm9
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
    - name: kube-api-access-rzxm9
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
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/has-teardown: "true"
      runengine.dev/inputs: 3d7a754e351f51aafd98b240
      runengine.dev/runner-container: runner
      runengine.dev/try: "1"
    creationTimestamp: "2026-12-27T11:17:04Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 11236477-c50b-4d70-a8d2-ab247b64c15e
      runengine.dev/role: teardown
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-792484d3-1-1-teardown-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ControllerRevision
      name: runengine-11236477-c50b-4d70-a8d2-ab247b64c15e-1-3d7a754e351f51aafd98b240
      uid: 8e10ba32-61a2-49be-b388-f4bc0bd7ae8f
    uid: 288a7540-0000-447c-8585-80a8bed0d814
  spec:
    containers:
    - command:
      - /undo
      env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=11236477-c50b-4d70-a8d2-ab247b64c15e
      - name: RUNENGINE_UID
        value: 11236477-c50b-4d70-a8d2-ab247b64c15e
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
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-wrhwl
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
    - name: kube-api-access-wrhwl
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
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T11:17:04Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T11:17:04Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T11:17:04Z"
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
          startedAt: "2026-12-27T11:17:04Z"
    observedGeneration: 1
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-27T11:17:04Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNbc0MrEwSTHWNdQ11C8qzctLLeICBAAA///0QmjcGQAAAA==
    main: true
    pod: work-792484d3-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":30,"expires":"2027-01-26T11:17:04Z","bytes":1511,"contentBytes":68}'
    creationTimestamp: "2026-12-27T11:17:04Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 11236477-c50b-4d70-a8d2-ab247b64c15e
      runengine.dev/run: "1"
    name: work-792484d3-1
    namespace: stored-namespace
    uid: cadd4c70-abde-4ab0-bdf2-5f1d5fd55c0b
  spec:
    digest: 3d7a754e351f51aafd98b240
    engine: work
    engineCreationTime: "2026-12-27T11:17:04Z"
    engineUID: 11236477-c50b-4d70-a8d2-ab247b64c15e
    requestedWith: integration.test
    run: 1
    trigger: Creation
  status:
    attempts:
    - exitCode: 0
      finishTime: "2026-12-27T11:17:04Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-792484d3-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-27T11:17:04Z"
      podName: work-792484d3-1-1
      podUID: 46ac5998-7a02-44e9-b2de-27d058cb64b9
      reason: RunnerSucceeded
      startTime: "2026-12-27T11:17:04Z"
    exitCode: 0
    message: 'The runner in pod work-792484d3-1-1 exited 0. Pod work-792484d3-1-1-teardown-1
      has not started: it is waiting to be scheduled by default-scheduler.'
    phase: Finalizing
    reason: RunnerSucceeded
    startTime: "2026-12-27T11:17:04Z"
    teardown:
      message: 'Pod work-792484d3-1-1-teardown-1 has not started: it is waiting to
        be scheduled by default-scheduler.'
      podName: work-792484d3-1-1-teardown-1
      podUID: 288a7540-0000-447c-8585-80a8bed0d814
      startTime: "2026-12-27T11:17:04Z"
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
    creationTimestamp: "2026-12-27T11:17:04Z"
    labels:
      runengine.dev/inputs-of: 11236477-c50b-4d70-a8d2-ab247b64c15e
      runengine.dev/run: "1"
    name: runengine-11236477-c50b-4d70-a8d2-ab247b64c15e-1-3d7a754e351f51aafd98b240
    namespace: stored-namespace
    uid: 8e10ba32-61a2-49be-b388-f4bc0bd7ae8f
  revision: 1
time: "2026-12-27T11:17:06Z"
