configMaps:
- data:
    A: "0"
  metadata:
    creationTimestamp: "2026-12-31T07:33:40Z"
    labels:
      runengine.dev/watch: "true"
    name: settings
    namespace: stored-namespace
    uid: e7a7a729-b3ae-4e78-92e6-dd4a50b0b300
engine:
  metadata:
    annotations:
      runengine.dev/origin: work/fb362db6-6ecd-48ac-8935-52565887fefd
    creationTimestamp: "2026-12-31T07:33:42Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: fb362db6-6ecd-48ac-8935-52565887fefd
  spec:
    cleanup:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    degradedAfterSeconds: 300
    engineState: active
    historyLimit: 5
    rerunOn:
    - SpecChange
    - ConfigChange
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
        - envFrom:
          - configMapRef:
              name: settings
          - secretRef:
              name: login
          image: registry.invalid/work:1
          name: runner
          resources: {}
  status:
    attempt: 1
    attempts:
    - exitCode: 0
      finishTime: "2026-12-31T07:33:43Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-7f5cf1b6-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      podName: work-7f5cf1b6-1-1
      podUID: 7b174a6c-5d85-41d0-934a-52bd52b2e5e9
      reason: RunnerSucceeded
      startTime: "2026-12-31T07:33:43Z"
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: The runner in pod work-7f5cf1b6-1-1 exited 0.
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:42Z"
      message: 'Not watched: Secret login. Each must exist and have the label runengine.dev/watch:
        "true", and Secrets need the manager''s --watch-secrets.'
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 0
    finishTime: "2026-12-31T07:33:43Z"
    inputs:
      emptyFields: none
      engine: 74b6f76c368731841f4ec269
      run: 0b48ed8cf2bf1b6181bbce5b
    mayHaveStarted: true
    message: The runner in pod work-7f5cf1b6-1-1 exited 0.
    observedGeneration: 1
    observedState: active
    phase: Completed
    podName: work-7f5cf1b6-1-1
    pods:
    - name: work-7f5cf1b6-1-1
      node: node-a
      role: runner
      since: "2026-12-31T07:33:43Z"
      state: Succeeded
    reason: RunnerSucceeded
    record:
      name: work-7f5cf1b6-1
      requestedWith: integration.test
      state: Sealed
      trigger: Creation
    rerun:
      config:
      - digest: 2a9ed680eacd4acf4f9482bf
        kind: ConfigMap
        name: settings
      - kind: Secret
        name: login
        unseen: true
      emptyFields: none
      spec: 0b48ed8cf2bf1b6181bbce5b
    run: 1
    selector: runengine.dev/engine-uid=fb362db6-6ecd-48ac-8935-52565887fefd
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:33:42Z"
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: 0b48ed8cf2bf1b6181bbce5b
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T07:33:42Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: fb362db6-6ecd-48ac-8935-52565887fefd
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-7f5cf1b6-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: fb362db6-6ecd-48ac-8935-52565887fefd
    uid: 7b174a6c-5d85-41d0-934a-52bd52b2e5e9
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=fb362db6-6ecd-48ac-8935-52565887fefd
      - name: RUNENGINE_UID
        value: fb362db6-6ecd-48ac-8935-52565887fefd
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
      envFrom:
      - configMapRef:
          name: settings
      - secretRef:
          name: login
      image: registry.invalid/work:1
      imagePullPolicy: IfNotPresent
      name: runner
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-knkbw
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
    - name: kube-api-access-knkbw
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
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:43Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:43Z"
      reason: PodCompleted
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:43Z"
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
          finishedAt: "2026-12-31T07:33:43Z"
          reason: Completed
          startedAt: "2026-12-31T07:33:43Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T07:33:43Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNU8zTU4zTDLTNdQ11C8qzctLLeICBAAA//9f8ad0GQAAAA==
    main: true
    pod: work-7f5cf1b6-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T07:33:43Z","expires":"2027-01-30T07:33:43Z","sealed":true,"mended":true,"bytes":1227,"contentBytes":68}'
    creationTimestamp: "2026-12-31T07:33:44Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: fb362db6-6ecd-48ac-8935-52565887fefd
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-7f5cf1b6-1
    namespace: stored-namespace
    uid: 07262588-2607-42cc-a4e4-801fbadeb2da
  sealed: true
  spec:
    digest: 0b48ed8cf2bf1b6181bbce5b
    engine: work
    engineCreationTime: "2026-12-31T07:33:42Z"
    engineUID: fb362db6-6ecd-48ac-8935-52565887fefd
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 0
      finishTime: "2026-12-31T07:33:43Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-7f5cf1b6-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      podName: work-7f5cf1b6-1-1
      podUID: 7b174a6c-5d85-41d0-934a-52bd52b2e5e9
      reason: RunnerSucceeded
      startTime: "2026-12-31T07:33:43Z"
    exitCode: 0
    finishTime: "2026-12-31T07:33:43Z"
    message: The runner in pod work-7f5cf1b6-1-1 exited 0.
    phase: Completed
    reason: RunnerSucceeded
    startTime: "2026-12-31T07:33:42Z"
time: "2026-12-31T07:33:44Z"
