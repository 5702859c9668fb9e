engine:
  metadata:
    annotations:
      runengine.dev/origin: work/05b5f7eb-d723-42ee-92b8-2f41ea41651a
    creationTimestamp: "2026-12-31T07:33:44Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 05b5f7eb-d723-42ee-92b8-2f41ea41651a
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
      finishTime: "2026-12-31T07:33:44Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-e24ad179-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:44Z"
      podName: work-e24ad179-1-1
      podUID: 14961229-94da-48a8-8425-bc1ebc2c221c
      reason: RunnerSucceeded
      startTime: "2026-12-31T07:33:44Z"
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: The runner in pod work-e24ad179-1-1 exited 0. The teardown is running
        in pod work-e24ad179-1-1-teardown-1.
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:44Z"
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
    message: The runner in pod work-e24ad179-1-1 exited 0. The teardown is running
      in pod work-e24ad179-1-1-teardown-1.
    observedGeneration: 1
    observedState: active
    phase: Finalizing
    podName: work-e24ad179-1-1
    pods:
    - name: work-e24ad179-1-1-teardown-1
      node: node-a
      role: teardown
      since: "2026-12-31T07:33:45Z"
      state: Running
    reason: RunnerSucceeded
    record:
      name: work-e24ad179-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=05b5f7eb-d723-42ee-92b8-2f41ea41651a
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
      teardownTimeoutSeconds: 300
    startTime: "2026-12-31T07:33:44Z"
    teardown:
      message: The teardown is running in pod work-e24ad179-1-1-teardown-1.
      podName: work-e24ad179-1-1-teardown-1
      podUID: ed746715-36a0-4448-9fe6-23ed34e932cc
      startTime: "2026-12-31T07:33:45Z"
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
    creationTimestamp: "2026-12-31T07:33:44Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 05b5f7eb-d723-42ee-92b8-2f41ea41651a
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-e24ad179-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 05b5f7eb-d723-42ee-92b8-2f41ea41651a
    uid: 14961229-94da-48a8-8425-bc1ebc2c221c
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=05b5f7eb-d723-42ee-92b8-2f41ea41651a
      - name: RUNENGINE_UID
        value: 05b5f7eb-d723-42ee-92b8-2f41ea41651a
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
        name: kube-api-access-kx52g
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
    - name: kube-api-access-kx52g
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
      lastTransitionTime: "2026-12-31T07:33:44Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:44Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:44Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:44Z"
      reason: PodCompleted
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:44Z"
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
          finishedAt: "2026-12-31T07:33:44Z"
          reason: Completed
          startedAt: "2026-12-31T07:33:44Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T07:33:44Z"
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
    creationTimestamp: "2026-12-31T07:33:45Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 05b5f7eb-d723-42ee-92b8-2f41ea41651a
      runengine.dev/role: teardown
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-e24ad179-1-1-teardown-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ControllerRevision
      name: runengine-05b5f7eb-d723-42ee-92b8-2f41ea41651a-1-3d7a754e351f51aafd98b240
      uid: 42298097-fd7a-4bfa-8221-78254f3cf5ae
    uid: ed746715-36a0-4448-9fe6-23ed34e932cc
  spec:
    containers:
    - command:
      - /undo
      env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=05b5f7eb-d723-42ee-92b8-2f41ea41651a
      - name: RUNENGINE_UID
        value: 05b5f7eb-d723-42ee-92b8-2f41ea41651a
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
        name: kube-api-access-mn8gj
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
    - name: kube-api-access-mn8gj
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
      lastTransitionTime: "2026-12-31T07:33:45Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:45Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:45Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:45Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:45Z"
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
          startedAt: "2026-12-31T07:33:45Z"
    observedGeneration: 1
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T07:33:45Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWTTUySUwxNLfUNdQ11C8qzctLLeICBAAA//+gJWPkGQAAAA==
    main: true
    pod: work-e24ad179-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":30,"written":"2026-12-31T07:33:45Z","expires":"2027-01-30T07:33:45Z","bytes":1557,"contentBytes":68}'
    creationTimestamp: "2026-12-31T07:33:45Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 05b5f7eb-d723-42ee-92b8-2f41ea41651a
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-e24ad179-1
    namespace: stored-namespace
    uid: 8d353872-b5e6-4893-b609-42a3be832f54
  spec:
    digest: 3d7a754e351f51aafd98b240
    engine: work
    engineCreationTime: "2026-12-31T07:33:44Z"
    engineUID: 05b5f7eb-d723-42ee-92b8-2f41ea41651a
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 0
      finishTime: "2026-12-31T07:33:44Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-e24ad179-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:44Z"
      podName: work-e24ad179-1-1
      podUID: 14961229-94da-48a8-8425-bc1ebc2c221c
      reason: RunnerSucceeded
      startTime: "2026-12-31T07:33:44Z"
    exitCode: 0
    message: 'The runner in pod work-e24ad179-1-1 exited 0. Pod work-e24ad179-1-1-teardown-1
      has not started: it is waiting to be scheduled by default-scheduler.'
    phase: Finalizing
    reason: RunnerSucceeded
    startTime: "2026-12-31T07:33:44Z"
    teardown:
      message: 'Pod work-e24ad179-1-1-teardown-1 has not started: it is waiting to
        be scheduled by default-scheduler.'
      podName: work-e24ad179-1-1-teardown-1
      podUID: ed746715-36a0-4448-9fe6-23ed34e932cc
      startTime: "2026-12-31T07:33:45Z"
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
    creationTimestamp: "2026-12-31T07:33:44Z"
    labels:
      runengine.dev/inputs-of: 05b5f7eb-d723-42ee-92b8-2f41ea41651a
      runengine.dev/run: "1"
    name: runengine-05b5f7eb-d723-42ee-92b8-2f41ea41651a-1-3d7a754e351f51aafd98b240
    namespace: stored-namespace
    uid: 42298097-fd7a-4bfa-8221-78254f3cf5ae
  revision: 1
time: "2026-12-31T07:33:47Z"
