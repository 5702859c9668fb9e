engine:
  metadata:
    annotations:
      runengine.dev/origin: work/4a498ca5-5da1-4d3e-9c0f-a7e72d0392e1
    creationTimestamp: "2026-12-31T03:38:59Z"
    generation: 2
    name: work
    namespace: stored-namespace
    uid: 4a498ca5-5da1-4d3e-9c0f-a7e72d0392e1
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
    runID: v2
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
      finishTime: "2026-12-31T03:39:16Z"
      finishedWork: container runner in pod work-46d937ac-2-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-46d937ac-2-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:16Z"
      output: '{"kind":"RunReport","steps":[{"name":"one","state":"Passed"}],"outputs":{"rows":"7"},"targets":[{"kind":"Pod","name":"cart","state":"Reverted"}]}'
      podName: work-46d937ac-2-1
      podUID: 3cc73ceb-7100-4dd5-958b-2e08f4ced700
      reason: RunnerSucceeded
      startTime: "2026-12-31T03:39:15Z"
    conditions:
    - lastTransitionTime: "2026-12-31T03:39:16Z"
      message: ""
      observedGeneration: 2
      reason: RunnerSucceeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T03:39:16Z"
      message: The runner in pod work-46d937ac-2-1 exited 0.
      observedGeneration: 2
      reason: RunnerSucceeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T03:39:16Z"
      message: ""
      observedGeneration: 2
      reason: RunnerSucceeded
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T03:39:01Z"
      message: ""
      observedGeneration: 2
      reason: RunnerSucceeded
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T03:39:16Z"
      message: ""
      observedGeneration: 2
      reason: RunnerSucceeded
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-31T03:39:16Z"
      message: ""
      observedGeneration: 2
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T03:39:01Z"
      message: ""
      observedGeneration: 2
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 0
    finishTime: "2026-12-31T03:39:16Z"
    history:
    - attempts: 1
      exitCode: 0
      finishTime: "2026-12-31T03:39:08Z"
      message: The runner in pod work-46d937ac-1-1 exited 0.
      phase: Completed
      reason: RunnerSucceeded
      run: 1
      runID: v1
      startTime: "2026-12-31T03:39:01Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
      work: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: The runner in pod work-46d937ac-2-1 exited 0.
    observedGeneration: 2
    observedState: active
    once:
      caughtUp: true
      marker: work-b065d3ae5de56d904087
    outputs:
      rows: "7"
    phase: Completed
    podName: work-46d937ac-2-1
    pods:
    - name: work-46d937ac-2-1
      node: node-a
      role: runner
      since: "2026-12-31T03:39:16Z"
      state: Succeeded
    reason: RunnerSucceeded
    record:
      name: work-46d937ac-2
      requestedWith: integration.test
      state: Sealed
      trigger: RunID
    run: 2
    runID: v2
    selector: runengine.dev/engine-uid=4a498ca5-5da1-4d3e-9c0f-a7e72d0392e1
    settings:
      mode: Graceful
      once: true
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T03:39:12Z"
    steps:
    - name: one
      state: Passed
    targets:
    - kind: Pod
      name: cart
      namespace: stored-namespace
      state: Reverted
markers:
- apiVersion: runengine.dev/v1alpha1
  engine: work
  engineUID: 4a498ca5-5da1-4d3e-9c0f-a7e72d0392e1
  inputs: f5e098170852b199fa83d62a
  kind: RunMarker
  metadata:
    creationTimestamp: "2026-12-31T03:39:15Z"
    generation: 2
    labels:
      runengine.dev/engine: work
    name: work-b065d3ae5de56d904087
    namespace: stored-namespace
    uid: 6cd77487-975e-42bc-a0a0-b69f16c53274
  outcome: Succeeded
  outputs:
    rows: "7"
  run: 2
  runID: v2
  series: work
  startTime: "2026-12-31T03:39:14Z"
  successTime: "2026-12-31T03:39:16Z"
- apiVersion: runengine.dev/v1alpha1
  engine: work
  engineUID: 4a498ca5-5da1-4d3e-9c0f-a7e72d0392e1
  inputs: f5e098170852b199fa83d62a
  kind: RunMarker
  metadata:
    creationTimestamp: "2026-12-31T03:39:02Z"
    generation: 2
    labels:
      runengine.dev/engine: work
    name: work-db196284b0df089c1488
    namespace: stored-namespace
    uid: c4851183-2342-490f-8645-0ab1b158637e
  outcome: Succeeded
  run: 1
  runID: v1
  series: work
  startTime: "2026-12-31T03:39:01Z"
  successTime: "2026-12-31T03:39:08Z"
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
      runengine.dev/run-id: v2
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T03:39:15Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 4a498ca5-5da1-4d3e-9c0f-a7e72d0392e1
      runengine.dev/role: runner
      runengine.dev/run: "2"
      velero.io/exclude-from-backup: "true"
    name: work-46d937ac-2-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 4a498ca5-5da1-4d3e-9c0f-a7e72d0392e1
    uid: 3cc73ceb-7100-4dd5-958b-2e08f4ced700
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=4a498ca5-5da1-4d3e-9c0f-a7e72d0392e1
      - name: RUNENGINE_UID
        value: 4a498ca5-5da1-4d3e-9c0f-a7e72d0392e1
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
        value: "2"
      - name: RUNENGINE_RUN_ID
        value: v2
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
        name: kube-api-access-8p4k4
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
    - name: kube-api-access-8p4k4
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
      lastTransitionTime: "2026-12-31T03:39:15Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:16Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:16Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:16Z"
      reason: PodCompleted
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:16Z"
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
          finishedAt: "2026-12-31T03:39:16Z"
          message: '{"kind":"RunReport","steps":[{"name":"one","state":"Passed"}],"outputs":{"rows":"7"},"targets":[{"kind":"Pod","name":"cart","state":"Reverted"}]}'
          reason: Completed
          startedAt: "2026-12-31T03:39:15Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T03:39:16Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNTFLsTQ2T0zWNdI11C8qzctLLeICBAAA///G1N/nGQAAAA==
    main: true
    pod: work-46d937ac-2-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T03:39:16Z","expires":"2027-01-30T03:39:16Z","sealed":true,"mended":true,"bytes":1642,"contentBytes":68}'
    creationTimestamp: "2026-12-31T03:39:17Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 4a498ca5-5da1-4d3e-9c0f-a7e72d0392e1
      runengine.dev/run: "2"
      runengine.dev/series: work
    name: work-46d937ac-2
    namespace: stored-namespace
    uid: ad6388dd-c678-4b1c-9e50-73f897a85ed4
  sealed: true
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T03:38:59Z"
    engineUID: 4a498ca5-5da1-4d3e-9c0f-a7e72d0392e1
    requestedWith: integration.test
    run: 2
    runID: v2
    series: work
    trigger: RunID
  status:
    attempts:
    - exitCode: 0
      finishTime: "2026-12-31T03:39:16Z"
      finishedWork: container runner in pod work-46d937ac-2-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-46d937ac-2-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:16Z"
      output: '{"kind":"RunReport","steps":[{"name":"one","state":"Passed"}],"outputs":{"rows":"7"},"targets":[{"kind":"Pod","name":"cart","state":"Reverted"}]}'
      podName: work-46d937ac-2-1
      podUID: 3cc73ceb-7100-4dd5-958b-2e08f4ced700
      reason: RunnerSucceeded
      startTime: "2026-12-31T03:39:15Z"
    exitCode: 0
    finishTime: "2026-12-31T03:39:16Z"
    message: The runner in pod work-46d937ac-2-1 exited 0.
    outputs:
      rows: "7"
    phase: Completed
    reason: RunnerSucceeded
    startTime: "2026-12-31T03:39:12Z"
    steps:
    - name: one
      state: Passed
    targets:
    - kind: Pod
      name: cart
      namespace: stored-namespace
      state: Reverted
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNTFLsTQ2T0zWNdQ11C8qzctLLeICBAAA///Hsj1+GQAAAA==
    main: true
    pod: work-46d937ac-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T03:39:08Z","expires":"2027-01-30T03:39:08Z","sealed":true,"mended":true,"bytes":1299,"contentBytes":68}'
    creationTimestamp: "2026-12-31T03:39:10Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 4a498ca5-5da1-4d3e-9c0f-a7e72d0392e1
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-46d937ac-1
    namespace: stored-namespace
    uid: ae2e5f13-81b3-4ece-95e6-e1e0532d9a1f
  sealed: true
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T03:38:59Z"
    engineUID: 4a498ca5-5da1-4d3e-9c0f-a7e72d0392e1
    requestedWith: integration.test
    run: 1
    runID: v1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 0
      finishTime: "2026-12-31T03:39:07Z"
      finishedWork: container runner in pod work-46d937ac-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-46d937ac-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:08Z"
      podName: work-46d937ac-1-1
      podUID: 6c32b5a9-6140-42b1-bf14-4aea1fad52fa
      reason: RunnerSucceeded
      startTime: "2026-12-31T03:39:05Z"
    exitCode: 0
    finishTime: "2026-12-31T03:39:08Z"
    message: The runner in pod work-46d937ac-1-1 exited 0.
    phase: Completed
    reason: RunnerSucceeded
    startTime: "2026-12-31T03:39:01Z"
time: "2026-12-31T03:39:17Z"
