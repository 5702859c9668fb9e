engine:
  metadata:
    annotations:
      runengine.dev/job: work/6c3b562a-3e50-4db7-90d7-aa4ec0212fa9
      runengine.dev/origin: work/f8e618b6-decc-46ef-a701-d340ca9ee768
    creationTimestamp: "2026-12-31T07:33:43Z"
    finalizers:
    - runengine.dev/job
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: work
      uid: 6c3b562a-3e50-4db7-90d7-aa4ec0212fa9
    uid: f8e618b6-decc-46ef-a701-d340ca9ee768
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
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 6c3b562a-3e50-4db7-90d7-aa4ec0212fa9
          batch.kubernetes.io/job-name: work
          controller-uid: 6c3b562a-3e50-4db7-90d7-aa4ec0212fa9
          job-name: work
      spec:
        containers:
        - image: registry.invalid/work:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    attempt: 1
    attempts:
    - image: registry.invalid/work:1
      mayHaveStarted: true
      node: node-a
      number: 1
      podName: work-cf226411-1-1
      podUID: 668d728d-e5f5-4b21-9b86-2fd64e77d5d2
      startTime: "2026-12-31T07:33:43Z"
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: The runner is running in pod work-cf226411-1-1 on node node-a.
      observedGeneration: 1
      reason: RunnerStarted
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: 1ad6c298fa3623c5feebc988
      run: 79f181438d9fb0f56b495b4d
    mayHaveStarted: true
    message: The runner is running in pod work-cf226411-1-1 on node node-a.
    observedGeneration: 1
    observedState: active
    phase: Running
    podName: work-cf226411-1-1
    pods:
    - name: work-cf226411-1-1
      node: node-a
      role: runner
      since: "2026-12-31T07:33:43Z"
      state: Running
    reason: RunnerStarted
    record:
      name: work-cf226411-1
      requestedWith: runengine-manager
      state: Open
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=f8e618b6-decc-46ef-a701-d340ca9ee768
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:33:43Z"
jobs:
- metadata:
    annotations:
      runengine.dev/origin: work/6c3b562a-3e50-4db7-90d7-aa4ec0212fa9
      runengine.dev/spec: ""
    creationTimestamp: "2026-12-31T07:33:40Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 6c3b562a-3e50-4db7-90d7-aa4ec0212fa9
      batch.kubernetes.io/job-name: work
      controller-uid: 6c3b562a-3e50-4db7-90d7-aa4ec0212fa9
      job-name: work
    name: work
    namespace: stored-namespace
    uid: 6c3b562a-3e50-4db7-90d7-aa4ec0212fa9
  spec:
    backoffLimit: 0
    completionMode: NonIndexed
    completions: 1
    managedBy: runengine.dev/manager
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 6c3b562a-3e50-4db7-90d7-aa4ec0212fa9
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 6c3b562a-3e50-4db7-90d7-aa4ec0212fa9
          batch.kubernetes.io/job-name: work
          controller-uid: 6c3b562a-3e50-4db7-90d7-aa4ec0212fa9
          job-name: work
      spec:
        containers:
        - image: registry.invalid/work:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    active: 1
    ready: 1
    startTime: "2026-12-31T07:33:43Z"
    terminating: 0
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: main
      runengine.dev/engine-name: work
      runengine.dev/inputs: 79f181438d9fb0f56b495b4d
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: main
    creationTimestamp: "2026-12-31T07:33:43Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 6c3b562a-3e50-4db7-90d7-aa4ec0212fa9
      batch.kubernetes.io/job-name: work
      controller-uid: 6c3b562a-3e50-4db7-90d7-aa4ec0212fa9
      job-name: work
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: f8e618b6-decc-46ef-a701-d340ca9ee768
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-cf226411-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: f8e618b6-decc-46ef-a701-d340ca9ee768
    uid: 668d728d-e5f5-4b21-9b86-2fd64e77d5d2
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=f8e618b6-decc-46ef-a701-d340ca9ee768
      - name: RUNENGINE_UID
        value: f8e618b6-decc-46ef-a701-d340ca9ee768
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
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-ngfgg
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
    - name: kube-api-access-ngfgg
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
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:43Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:43Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:43Z"
      status: "True"
      type: Ready
    containerStatuses:
    - containerID: containerd://main
      image: ""
      imageID: ""
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-31T07:33:43Z"
    observedGeneration: 1
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T07:33:43Z"
time: "2026-12-31T07:33:44Z"
