engine:
  metadata:
    annotations:
      runengine.dev/origin: work/6d1f9191-5deb-430f-b5f3-66393c72660a
    creationTimestamp: "2026-12-31T07:33:42Z"
    generation: 2
    name: work
    namespace: stored-namespace
    uid: 6d1f9191-5deb-430f-b5f3-66393c72660a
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
      finishTime: "2026-12-31T07:33:44Z"
      finishedWork: container runner in pod work-ea0978b7-2-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-ea0978b7-2-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:44Z"
      output: '{"kind":"RunReport","steps":[{"name":"one","state":"Passed"}],"outputs":{"rows":"7"},"targets":[{"kind":"Pod","name":"cart","state":"Reverted"}]}'
      podName: work-ea0978b7-2-1
      podUID: be936e4c-2313-448a-876b-4470c7cb43d9
      reason: RunnerSucceeded
      startTime: "2026-12-31T07:33:44Z"
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 2
      reason: RunnerSucceeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: The runner in pod work-ea0978b7-2-1 exited 0.
      observedGeneration: 2
      reason: RunnerSucceeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 2
      reason: RunnerSucceeded
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 2
      reason: RunnerSucceeded
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 2
      reason: RunnerSucceeded
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 2
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 2
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 0
    finishTime: "2026-12-31T07:33:44Z"
    history:
    - attempts: 1
      exitCode: 0
      finishTime: "2026-12-31T07:33:43Z"
      message: The runner in pod work-ea0978b7-1-1 exited 0.
      phase: Completed
      reason: RunnerSucceeded
      run: 1
      runID: v1
      startTime: "2026-12-31T07:33:42Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
      work: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: The runner in pod work-ea0978b7-2-1 exited 0.
    observedGeneration: 2
    observedState: active
    once:
      caughtUp: true
      marker: work-b065d3ae5de56d904087
    outputs:
      rows: "7"
    phase: Completed
    podName: work-ea0978b7-2-1
    pods:
    - name: work-ea0978b7-2-1
      node: node-a
      role: runner
      since: "2026-12-31T07:33:44Z"
      state: Succeeded
    reason: RunnerSucceeded
    record:
      name: work-ea0978b7-2
      requestedWith: integration.test
      state: Sealed
      trigger: RunID
    run: 2
    runID: v2
    selector: runengine.dev/engine-uid=6d1f9191-5deb-430f-b5f3-66393c72660a
    settings:
      mode: Graceful
      once: true
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:33:44Z"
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
  engineUID: 6d1f9191-5deb-430f-b5f3-66393c72660a
  inputs: f5e098170852b199fa83d62a
  kind: RunMarker
  metadata:
    creationTimestamp: "2026-12-31T07:33:44Z"
    generation: 2
    labels:
      runengine.dev/engine: work
    name: work-b065d3ae5de56d904087
    namespace: stored-namespace
    uid: 8e39002d-f184-4b17-99e1-762f9ec2691e
  outcome: Succeeded
  outputs:
    rows: "7"
  run: 2
  runID: v2
  series: work
  startTime: "2026-12-31T07:33:44Z"
  successTime: "2026-12-31T07:33:44Z"
- apiVersion: runengine.dev/v1alpha1
  engine: work
  engineUID: 6d1f9191-5deb-430f-b5f3-66393c72660a
  inputs: f5e098170852b199fa83d62a
  kind: RunMarker
  metadata:
    creationTimestamp: "2026-12-31T07:33:42Z"
    generation: 2
    labels:
      runengine.dev/engine: work
    name: work-db196284b0df089c1488
    namespace: stored-namespace
    uid: bfd7365d-8a3a-4c5d-ad0a-ddead6dd4d79
  outcome: Succeeded
  run: 1
  runID: v1
  series: work
  startTime: "2026-12-31T07:33:42Z"
  successTime: "2026-12-31T07:33:43Z"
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
    creationTimestamp: "2026-12-31T07:33:44Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 6d1f9191-5deb-430f-b5f3-66393c72660a
      runengine.dev/role: runner
      runengine.dev/run: "2"
      velero.io/exclude-from-backup: "true"
    name: work-ea0978b7-2-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 6d1f9191-5deb-430f-b5f3-66393c72660a
    uid: be936e4c-2313-448a-876b-4470c7cb43d9
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=6d1f9191-5deb-430f-b5f3-66393c72660a
      - name: RUNENGINE_UID
        value: 6d1f9191-5deb-430f-b5f3-66393c72660a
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
        name: kube-api-access-cb29m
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
    - name: kube-api-access-cb29m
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
          message: '{"kind":"RunReport","steps":[{"name":"one","state":"Passed"}],"outputs":{"rows":"7"},"targets":[{"kind":"Pod","name":"cart","state":"Reverted"}]}'
          reason: Completed
          startedAt: "2026-12-31T07:33:44Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T07:33:44Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWTU00sDS3SDLXNdI11C8qzctLLeICBAAA//+CtJ/pGQAAAA==
    main: true
    pod: work-ea0978b7-2-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T07:33:44Z","expires":"2027-01-30T07:33:44Z","sealed":true,"mended":true,"bytes":1642,"contentBytes":68}'
    creationTimestamp: "2026-12-31T07:33:45Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 6d1f9191-5deb-430f-b5f3-66393c72660a
      runengine.dev/run: "2"
      runengine.dev/series: work
    name: work-ea0978b7-2
    namespace: stored-namespace
    uid: ef57eedd-3222-4e74-932b-513713553a2d
  sealed: true
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T07:33:42Z"
    engineUID: 6d1f9191-5deb-430f-b5f3-66393c72660a
    requestedWith: integration.test
    run: 2
    runID: v2
    series: work
    trigger: RunID
  status:
    attempts:
    - exitCode: 0
      finishTime: "2026-12-31T07:33:44Z"
      finishedWork: container runner in pod work-ea0978b7-2-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-ea0978b7-2-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:44Z"
      output: '{"kind":"RunReport","steps":[{"name":"one","state":"Passed"}],"outputs":{"rows":"7"},"targets":[{"kind":"Pod","name":"cart","state":"Reverted"}]}'
      podName: work-ea0978b7-2-1
      podUID: be936e4c-2313-448a-876b-4470c7cb43d9
      reason: RunnerSucceeded
      startTime: "2026-12-31T07:33:44Z"
    exitCode: 0
    finishTime: "2026-12-31T07:33:44Z"
    message: The runner in pod work-ea0978b7-2-1 exited 0.
    outputs:
      rows: "7"
    phase: Completed
    reason: RunnerSucceeded
    startTime: "2026-12-31T07:33:44Z"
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
    data: H4sIAAAAAAAA/yrPL8rWTU00sDS3SDLXNdQ11C8qzctLLeICBAAA//+D0n1wGQAAAA==
    main: true
    pod: work-ea0978b7-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T07:33:43Z","expires":"2027-01-30T07:33:43Z","sealed":true,"mended":true,"bytes":1299,"contentBytes":68}'
    creationTimestamp: "2026-12-31T07:33:44Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 6d1f9191-5deb-430f-b5f3-66393c72660a
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-ea0978b7-1
    namespace: stored-namespace
    uid: 12cc9cea-76ca-45ae-9c76-a8e26349cdf7
  sealed: true
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T07:33:42Z"
    engineUID: 6d1f9191-5deb-430f-b5f3-66393c72660a
    requestedWith: integration.test
    run: 1
    runID: v1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 0
      finishTime: "2026-12-31T07:33:43Z"
      finishedWork: container runner in pod work-ea0978b7-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-ea0978b7-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      podName: work-ea0978b7-1-1
      podUID: f79f926c-fac1-43c4-8b65-f4911cbb9953
      reason: RunnerSucceeded
      startTime: "2026-12-31T07:33:43Z"
    exitCode: 0
    finishTime: "2026-12-31T07:33:43Z"
    message: The runner in pod work-ea0978b7-1-1 exited 0.
    phase: Completed
    reason: RunnerSucceeded
    startTime: "2026-12-31T07:33:42Z"
time: "2026-12-31T07:33:45Z"
