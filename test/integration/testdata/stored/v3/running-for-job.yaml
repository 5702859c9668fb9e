engine:
  metadata:
    annotations:
      runengine.dev/job: work/12c9dbe2-4417-4df2-97b6-e0ed15e663d8
      runengine.dev/job-generation: "1"
      runengine.dev/origin: work/88ad5109-7928-4f36-aab7-21ffd9dc5593
    creationTimestamp: "2026-12-31T09:11:00Z"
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
      uid: 12c9dbe2-4417-4df2-97b6-e0ed15e663d8
    uid: 88ad5109-7928-4f36-aab7-21ffd9dc5593
  spec:
    cleanup:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    degradedAfterSeconds: 300
    engineState: active
    historyLimit: 5
    job:
      backoffLimit: 0
    rerunPolicy: Queue
    retry:
      backoffSeconds: 10
      limit: 0
      maxBackoffSeconds: 600
      startLimit: 3
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 12c9dbe2-4417-4df2-97b6-e0ed15e663d8
          batch.kubernetes.io/job-name: work
          controller-uid: 12c9dbe2-4417-4df2-97b6-e0ed15e663d8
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
      podName: work-635cf357-1-1
      podUID: 3884bd9e-9633-49e9-b74f-908e2d9f6a7d
      startTime: "2026-12-31T09:11:01Z"
    conditions:
    - lastTransitionTime: "2026-12-31T09:11:01Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T09:11:01Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T09:11:01Z"
      message: The runner is running in pod work-635cf357-1-1 on node node-a.
      observedGeneration: 1
      reason: RunnerStarted
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T09:11:01Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T09:11:01Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T09:11:01Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T09:11:01Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: 97143e7c5258ca17cd5abfbc
      run: 6ee07cad7d112df76da8cf65
    mayHaveStarted: true
    message: The runner is running in pod work-635cf357-1-1 on node node-a.
    observedGeneration: 1
    observedState: active
    phase: Running
    podName: work-635cf357-1-1
    pods:
    - name: work-635cf357-1-1
      node: node-a
      role: runner
      since: "2026-12-31T09:11:01Z"
      state: Running
    reason: RunnerStarted
    record:
      name: work-635cf357-1
      requestedWith: runengine-manager
      state: Open
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=88ad5109-7928-4f36-aab7-21ffd9dc5593
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T09:11:00Z"
jobs:
- metadata:
    annotations:
      runengine.dev/origin: work/12c9dbe2-4417-4df2-97b6-e0ed15e663d8
      runengine.dev/spec: ""
    creationTimestamp: "2026-12-31T09:11:00Z"
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 12c9dbe2-4417-4df2-97b6-e0ed15e663d8
      batch.kubernetes.io/job-name: work
      controller-uid: 12c9dbe2-4417-4df2-97b6-e0ed15e663d8
      job-name: work
    name: work
    namespace: stored-namespace
    uid: 12c9dbe2-4417-4df2-97b6-e0ed15e663d8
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
        batch.kubernetes.io/controller-uid: 12c9dbe2-4417-4df2-97b6-e0ed15e663d8
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 12c9dbe2-4417-4df2-97b6-e0ed15e663d8
          batch.kubernetes.io/job-name: work
          controller-uid: 12c9dbe2-4417-4df2-97b6-e0ed15e663d8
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
    ready: 0
    startTime: "2026-12-31T09:11:00Z"
    terminating: 0
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: main
      runengine.dev/engine-name: work
      runengine.dev/inputs: 6ee07cad7d112df76da8cf65
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: main
    creationTimestamp: "2026-12-31T09:11:00Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 12c9dbe2-4417-4df2-97b6-e0ed15e663d8
      batch.kubernetes.io/job-name: work
      controller-uid: 12c9dbe2-4417-4df2-97b6-e0ed15e663d8
      job-name: work
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 88ad5109-7928-4f36-aab7-21ffd9dc5593
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-635cf357-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: work
      uid: 12c9dbe2-4417-4df2-97b6-e0ed15e663d8
    - apiVersion: runengine.dev/v1alpha1
      kind: RunEngine
      name: work
      uid: 88ad5109-7928-4f36-aab7-21ffd9dc5593
    uid: 3884bd9e-9633-49e9-b74f-908e2d9f6a7d
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=88ad5109-7928-4f36-aab7-21ffd9dc5593
      - name: RUNENGINE_UID
        value: 88ad5109-7928-4f36-aab7-21ffd9dc5593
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
        name: kube-api-access-c8729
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
    - name: kube-api-access-c8729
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
      lastTransitionTime: "2026-12-31T09:11:01Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T09:11:01Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T09:11:01Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T09:11:01Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T09:11:01Z"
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
          startedAt: "2026-12-31T09:11:01Z"
    observedGeneration: 1
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T09:11:01Z"
time: "2026-12-31T09:11:01Z"
