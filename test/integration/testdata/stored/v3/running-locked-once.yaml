engine:
  metadata:
    annotations:
      runengine.dev/origin: work/18e0033b-18c8-4445-875e-6dd8b9bad980
    creationTimestamp: "2026-12-31T07:33:42Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 18e0033b-18c8-4445-875e-6dd8b9bad980
  spec:
    cleanup:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    degradedAfterSeconds: 300
    engineState: active
    historyLimit: 5
    lock:
      limit: 1
      name: db
      scope: Namespace
    rerunPolicy: Queue
    retry:
      backoffSeconds: 10
      limit: 0
      maxBackoffSeconds: 300
      startLimit: 3
    runID: v1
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
    - image: registry.invalid/work:1
      mayHaveStarted: true
      node: node-a
      number: 1
      podName: work-d8c347e2-1-1
      podUID: 5bfbec10-74db-4be4-9bae-67405a07ed41
      startTime: "2026-12-31T07:33:43Z"
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: The runner is running in pod work-d8c347e2-1-1 on node node-a.
      observedGeneration: 1
      reason: RunnerStarted
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
      work: f5e098170852b199fa83d62a
    lock:
      limit: 1
      name: db
      namespace: stored-namespace
      since: "2026-12-31T07:33:42Z"
      state: Held
    mayHaveStarted: true
    message: The runner is running in pod work-d8c347e2-1-1 on node node-a.
    observedGeneration: 1
    observedState: active
    once:
      caughtUp: true
      marker: work-db196284b0df089c1488
    phase: Running
    podName: work-d8c347e2-1-1
    pods:
    - name: work-d8c347e2-1-1
      node: node-a
      role: runner
      since: "2026-12-31T07:33:43Z"
      state: Running
    reason: RunnerStarted
    record:
      name: work-d8c347e2-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    run: 1
    runID: v1
    selector: runengine.dev/engine-uid=18e0033b-18c8-4445-875e-6dd8b9bad980
    settings:
      mode: Graceful
      once: true
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:33:42Z"
locks:
- apiVersion: runengine.dev/v1alpha1
  holders:
  - engine: work
    engineUID: 18e0033b-18c8-4445-875e-6dd8b9bad980
    limit: 1
    namespace: stored-namespace
    run: 1
    since: "2026-12-31T07:33:42Z"
  kind: RunLock
  metadata:
    creationTimestamp: "2026-12-31T07:33:42Z"
    generation: 1
    name: db
    namespace: stored-namespace
    uid: 68e8f491-dc30-4e56-9ea0-7f75e28e5815
markers:
- apiVersion: runengine.dev/v1alpha1
  engine: work
  engineUID: 18e0033b-18c8-4445-875e-6dd8b9bad980
  kind: RunMarker
  metadata:
    creationTimestamp: "2026-12-31T07:33:42Z"
    generation: 1
    labels:
      runengine.dev/engine: work
    name: work-db196284b0df089c1488
    namespace: stored-namespace
    uid: 0a17d26c-939f-46f7-89d7-807ed90f51fa
  run: 1
  runID: v1
  series: work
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
      runengine.dev/run-id: v1
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T07:33:42Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 18e0033b-18c8-4445-875e-6dd8b9bad980
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-d8c347e2-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 18e0033b-18c8-4445-875e-6dd8b9bad980
    uid: 5bfbec10-74db-4be4-9bae-67405a07ed41
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=18e0033b-18c8-4445-875e-6dd8b9bad980
      - name: RUNENGINE_UID
        value: 18e0033b-18c8-4445-875e-6dd8b9bad980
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
        name: kube-api-access-6nr67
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
    - name: kube-api-access-6nr67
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
    - containerID: containerd://runner
      image: ""
      imageID: ""
      lastState: {}
      name: runner
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-31T07:33:43Z"
    observedGeneration: 1
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T07:33:43Z"
time: "2026-12-31T07:33:43Z"
