configMaps:
- data:
    A: "0"
  metadata:
    creationTimestamp: "2026-12-31T03:39:00Z"
    labels:
      runengine.dev/watch: "true"
    name: settings
    namespace: stored-namespace
    uid: 9ce1a379-b7e5-49ed-8977-4fe8c6de09d5
engine:
  metadata:
    annotations:
      runengine.dev/origin: work/9afd8de3-bd1b-4bd3-80a1-d489e9a8a74c
    creationTimestamp: "2026-12-31T03:39:00Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 9afd8de3-bd1b-4bd3-80a1-d489e9a8a74c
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
      finishTime: "2026-12-31T03:39:06Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-1d834e73-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:07Z"
      podName: work-1d834e73-1-1
      podUID: daad6405-46b1-407b-8bc8-e88bc7b2d80d
      reason: RunnerSucceeded
      startTime: "2026-12-31T03:39:05Z"
    conditions:
    - lastTransitionTime: "2026-12-31T03:39:07Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T03:39:07Z"
      message: The runner in pod work-1d834e73-1-1 exited 0.
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T03:39:07Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T03:39:02Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T03:39:07Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-31T03:39:07Z"
      message: ""
      observedGeneration: 1
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T03:39:02Z"
      message: 'Not watched: Secret login. Each must exist and have the label runengine.dev/watch:
        "true", and Secrets need the manager''s --watch-secrets.'
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 0
    finishTime: "2026-12-31T03:39:07Z"
    inputs:
      emptyFields: none
      engine: 74b6f76c368731841f4ec269
      run: 0b48ed8cf2bf1b6181bbce5b
    mayHaveStarted: true
    message: The runner in pod work-1d834e73-1-1 exited 0.
    observedGeneration: 1
    observedState: active
    phase: Completed
    podName: work-1d834e73-1-1
    pods:
    - name: work-1d834e73-1-1
      node: node-a
      role: runner
      since: "2026-12-31T03:39:07Z"
      state: Succeeded
    reason: RunnerSucceeded
    record:
      name: work-1d834e73-1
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
    selector: runengine.dev/engine-uid=9afd8de3-bd1b-4bd3-80a1-d489e9a8a74c
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T03:39:02Z"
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
    creationTimestamp: "2026-12-31T03:39:03Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 9afd8de3-bd1b-4bd3-80a1-d489e9a8a74c
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-1d834e73-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 9afd8de3-bd1b-4bd3-80a1-d489e9a8a74c
    uid: daad6405-46b1-407b-8bc8-e88bc7b2d80d
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=9afd8de3-bd1b-4bd3-80a1-d489e9a8a74c
      - name: RUNENGINE_UID
        value: 9afd8de3-bd1b-4bd3-80a1-d489e9a8a74c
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
        name: kube-api-access-mls55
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
    - name: kube-api-access-mls55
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
      lastTransitionTime: "2026-12-31T03:39:04Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:06Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:05Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:06Z"
      reason: PodCompleted
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:06Z"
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
          finishedAt: "2026-12-31T03:39:06Z"
          reason: Completed
          startedAt: "2026-12-31T03:39:05Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T03:39:05Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNUyxMDZJNTfWNdQ11C8qzctLLeICBAAA//+sIxfIGQAAAA==
    main: true
    pod: work-1d834e73-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T03:39:07Z","expires":"2027-01-30T03:39:07Z","sealed":true,"mended":true,"bytes":1227,"contentBytes":68}'
    creationTimestamp: "2026-12-31T03:39:09Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 9afd8de3-bd1b-4bd3-80a1-d489e9a8a74c
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-1d834e73-1
    namespace: stored-namespace
    uid: 69498b19-f530-4b54-8e92-d45cc1dc17b9
  sealed: true
  spec:
    digest: 0b48ed8cf2bf1b6181bbce5b
    engine: work
    engineCreationTime: "2026-12-31T03:39:00Z"
    engineUID: 9afd8de3-bd1b-4bd3-80a1-d489e9a8a74c
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 0
      finishTime: "2026-12-31T03:39:06Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-1d834e73-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:07Z"
      podName: work-1d834e73-1-1
      podUID: daad6405-46b1-407b-8bc8-e88bc7b2d80d
      reason: RunnerSucceeded
      startTime: "2026-12-31T03:39:05Z"
    exitCode: 0
    finishTime: "2026-12-31T03:39:07Z"
    message: The runner in pod work-1d834e73-1-1 exited 0.
    phase: Completed
    reason: RunnerSucceeded
    startTime: "2026-12-31T03:39:02Z"
time: "2026-12-31T03:39:10Z"
