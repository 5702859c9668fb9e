engine:
  metadata:
    annotations:
      runengine.dev/origin: work/a4170bdd-cdcd-4c4f-a3c7-1618f2e17d1a
    creationTimestamp: "2026-12-31T07:33:45Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: a4170bdd-cdcd-4c4f-a3c7-1618f2e17d1a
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
      podName: work-a2f107f5-1-1
      podUID: 9eeeac3d-903c-4e80-99b3-790c5dd0c6c4
      startTime: "2026-12-31T07:33:46Z"
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:45Z"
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
    message: The runner is running in pod work-a2f107f5-1-1 on node node-a.
    observedGeneration: 1
    observedState: active
    parameters:
      TENANT: acme
    phase: Running
    podName: work-a2f107f5-1-1
    pods:
    - name: work-a2f107f5-1-1
      node: node-a
      role: runner
      since: "2026-12-31T07:33:46Z"
      state: Running
    reason: RunnerStarted
    record:
      name: work-a2f107f5-1
      state: Open
      trigger: Request
    request:
      approvals:
      - by: bob
        comment: fine by bob
      name: first
      reason: INC-204
      requestedBy: ann
      uid: 70785a0b-3cbc-4c73-b1ef-f8d1aab70235
    retries:
      approved: e76d206389f4abf9ffaf355f
    run: 1
    selector: runengine.dev/engine-uid=a4170bdd-cdcd-4c4f-a3c7-1618f2e17d1a
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:33:45Z"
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
    creationTimestamp: "2026-12-31T07:33:45Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: a4170bdd-cdcd-4c4f-a3c7-1618f2e17d1a
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-a2f107f5-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: a4170bdd-cdcd-4c4f-a3c7-1618f2e17d1a
    uid: 9eeeac3d-903c-4e80-99b3-790c5dd0c6c4
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=a4170bdd-cdcd-4c4f-a3c7-1618f2e17d1a
      - name: RUNENGINE_UID
        value: a4170bdd-cdcd-4c4f-a3c7-1618f2e17d1a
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
        name: kube-api-access-5952k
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
    - name: kube-api-access-5952k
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
      lastTransitionTime: "2026-12-31T07:33:46Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:46Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:46Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:46Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:46Z"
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
          startedAt: "2026-12-31T07:33:46Z"
    observedGeneration: 1
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T07:33:46Z"
requests:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRequest
  metadata:
    annotations:
      runengine.dev/origin: first/70785a0b-3cbc-4c73-b1ef-f8d1aab70235
    creationTimestamp: "2026-12-31T07:33:45Z"
    generation: 2
    name: first
    namespace: stored-namespace
    uid: 70785a0b-3cbc-4c73-b1ef-f8d1aab70235
  spec:
    approvals:
    - by: bob
      comment: fine by bob
      digest: 343b922135d2d433ea32c2c58a0a50339146e081238bb76aff9dd8008af9ada6
      engineUID: a4170bdd-cdcd-4c4f-a3c7-1618f2e17d1a
    engine: work
    parameters:
      TENANT: acme
    reason: INC-204
    requestedBy: ann
  status:
    arrival: "829"
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      reason: Running
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      reason: Running
      status: Unknown
      type: Succeeded
    engineUID: a4170bdd-cdcd-4c4f-a3c7-1618f2e17d1a
    message: Run 1 of engine work serves the request.
    observedGeneration: 2
    phase: Running
    reason: RunUnderWay
    record: work-a2f107f5-1
    run: 1
    verifiedGeneration: 2
- apiVersion: runengine.dev/v1alpha1
  kind: RunRequest
  metadata:
    creationTimestamp: "2026-12-31T07:33:46Z"
    generation: 2
    name: second
    namespace: stored-namespace
    uid: 32c497e7-6561-4149-8644-5636371c7d72
  spec:
    approvals:
    - by: bob
      comment: fine by bob
      digest: 343b922135d2d433ea32c2c58a0a50339146e081238bb76aff9dd8008af9ada6
      engineUID: a4170bdd-cdcd-4c4f-a3c7-1618f2e17d1a
    engine: work
    parameters:
      TENANT: acme
    reason: INC-204
    requestedBy: ann
  status:
    arrival: "905"
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:46Z"
      message: ""
      reason: Waiting
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:46Z"
      message: ""
      reason: Waiting
      status: Unknown
      type: Succeeded
    engineUID: a4170bdd-cdcd-4c4f-a3c7-1618f2e17d1a
    message: The request waits for its turn at engine work.
    observedGeneration: 2
    phase: Waiting
    reason: Queued
    verifiedGeneration: 2
time: "2026-12-31T07:33:46Z"
