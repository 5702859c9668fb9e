engine:
  metadata:
    annotations:
      runengine.dev/origin: work/5a9c83a8-41fb-44a5-b325-55a95d24fe4a
    creationTimestamp: "2026-12-31T03:39:04Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 5a9c83a8-41fb-44a5-b325-55a95d24fe4a
  spec:
    approval:
      count: 1
      expiresAfterSeconds: 86400
    cleanup:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    degradedAfterSeconds: 300
    engineState: active
    historyLimit: 5
    parameters:
    - default: all
      name: TENANT
      type: String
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
    approvalDigest: 343b922135d2d433ea32c2c58a0a50339146e081238bb76aff9dd8008af9ada6
    attempt: 1
    attempts:
    - image: registry.invalid/work:1
      mayHaveStarted: true
      node: node-a
      number: 1
      podName: work-28734b20-1-1
      podUID: d0467951-c0ab-418d-ab92-555cbb262169
      startTime: "2026-12-31T03:39:11Z"
    conditions:
    - lastTransitionTime: "2026-12-31T03:39:08Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T03:39:05Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T03:39:05Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T03:39:05Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T03:39:08Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T03:39:05Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    inputs:
      approval: 343b922135d2d433ea32c2c58a0a50339146e081238bb76aff9dd8008af9ada6
      emptyFields: none
      engine: 11c0cea6e56ed02be8babcfc
      run: 8e4e4e15f91b3b8732ce650e
    mayHaveStarted: true
    message: The runner is running in pod work-28734b20-1-1 on node node-a.
    observedGeneration: 1
    observedState: active
    parameters:
      TENANT: acme
    phase: Running
    podName: work-28734b20-1-1
    pods:
    - name: work-28734b20-1-1
      node: node-a
      role: runner
      since: "2026-12-31T03:39:12Z"
      state: Running
    reason: RunnerStarted
    record:
      name: work-28734b20-1
      state: Open
      trigger: Request
    request:
      approvals:
      - by: bob
        comment: fine by bob
      name: first
      reason: INC-204
      requestedBy: ann
      uid: d822f9e2-caac-4167-8f7d-51333a091527
    retries:
      approved: e76d206389f4abf9ffaf355f
    run: 1
    selector: runengine.dev/engine-uid=5a9c83a8-41fb-44a5-b325-55a95d24fe4a
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T03:39:08Z"
    valuesFrom: first
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: 8e4e4e15f91b3b8732ce650e
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T03:39:11Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 5a9c83a8-41fb-44a5-b325-55a95d24fe4a
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-28734b20-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 5a9c83a8-41fb-44a5-b325-55a95d24fe4a
    uid: d0467951-c0ab-418d-ab92-555cbb262169
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=5a9c83a8-41fb-44a5-b325-55a95d24fe4a
      - name: RUNENGINE_UID
        value: 5a9c83a8-41fb-44a5-b325-55a95d24fe4a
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
      - name: RUNENGINE_REQUEST
        value: first
      - name: TENANT
        value: acme
      image: registry.invalid/work:1
      imagePullPolicy: IfNotPresent
      name: runner
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-fkwls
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
    - name: kube-api-access-fkwls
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
      lastTransitionTime: "2026-12-31T03:39:11Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:11Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:11Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:11Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:11Z"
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
          startedAt: "2026-12-31T03:39:11Z"
    observedGeneration: 1
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T03:39:11Z"
requests:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRequest
  metadata:
    annotations:
      runengine.dev/origin: first/d822f9e2-caac-4167-8f7d-51333a091527
    creationTimestamp: "2026-12-31T03:39:05Z"
    generation: 2
    name: first
    namespace: stored-namespace
    uid: d822f9e2-caac-4167-8f7d-51333a091527
  spec:
    approvals:
    - by: bob
      comment: fine by bob
      digest: 343b922135d2d433ea32c2c58a0a50339146e081238bb76aff9dd8008af9ada6
      engineUID: 5a9c83a8-41fb-44a5-b325-55a95d24fe4a
    engine: work
    parameters:
      TENANT: acme
    reason: INC-204
    requestedBy: ann
  status:
    arrival: "480"
    conditions:
    - lastTransitionTime: "2026-12-31T03:39:05Z"
      message: ""
      reason: Running
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T03:39:05Z"
      message: ""
      reason: Running
      status: Unknown
      type: Succeeded
    engineUID: 5a9c83a8-41fb-44a5-b325-55a95d24fe4a
    message: Run 1 of engine work serves the request.
    observedGeneration: 2
    phase: Running
    reason: RunUnderWay
    record: work-28734b20-1
    run: 1
    verifiedGeneration: 2
- apiVersion: runengine.dev/v1alpha1
  kind: RunRequest
  metadata:
    annotations:
      runengine.dev/origin: second/304cbac4-4bd7-476c-934f-d4c0ef0ad9d2
    creationTimestamp: "2026-12-31T03:39:12Z"
    generation: 2
    name: second
    namespace: stored-namespace
    uid: 304cbac4-4bd7-476c-934f-d4c0ef0ad9d2
  spec:
    approvals:
    - by: bob
      comment: fine by bob
      digest: 343b922135d2d433ea32c2c58a0a50339146e081238bb76aff9dd8008af9ada6
      engineUID: 5a9c83a8-41fb-44a5-b325-55a95d24fe4a
    engine: work
    parameters:
      TENANT: acme
    reason: INC-204
    requestedBy: ann
  status:
    arrival: "738"
    conditions:
    - lastTransitionTime: "2026-12-31T03:39:13Z"
      message: ""
      reason: Waiting
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T03:39:13Z"
      message: ""
      reason: Waiting
      status: Unknown
      type: Succeeded
    engineUID: 5a9c83a8-41fb-44a5-b325-55a95d24fe4a
    message: The request waits for its turn at engine work.
    observedGeneration: 2
    phase: Waiting
    reason: Queued
    verifiedGeneration: 2
time: "2026-12-31T03:39:14Z"
