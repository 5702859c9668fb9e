configMaps:
- data:
    A: "0"
  metadata:
    creationTimestamp: "2026-12-31T07:33:44Z"
    labels:
      runengine.dev/watch: "true"
    name: settings
    namespace: stored-namespace
    uid: 1e71eb6a-48d2-4c8d-a6a3-74f133091a8b
engine:
  metadata:
    annotations:
      runengine.dev/origin: work/cba02ece-d5f8-4c44-9a14-9663f77e7411
    creationTimestamp: "2026-12-31T07:33:44Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: cba02ece-d5f8-4c44-9a14-9663f77e7411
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
    rerunPolicy: Replace
    retry:
      backoffSeconds: 10
      limit: 0
      maxBackoffSeconds: 300
      startLimit: 3
    steps:
    - name: one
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
    - image: registry.invalid/work:1
      mayHaveStarted: true
      node: node-a
      number: 1
      podName: work-d72b9f04-1-1
      podUID: 2a851f7f-d5e3-43c2-84a8-d53afbaa6225
      startTime: "2026-12-31T07:33:45Z"
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: The runner is running in pod work-d72b9f04-1-1 on node node-a.
      observedGeneration: 1
      reason: RunnerStarted
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: 'Not watched: Secret login. Each must exist and have the label runengine.dev/watch:
        "true", and Secrets need the manager''s --watch-secrets.'
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: bb440dcac934341a22e3225a
      run: 56b46903c39620f72819e903
    mayHaveStarted: true
    message: The runner is running in pod work-d72b9f04-1-1 on node node-a.
    observedGeneration: 1
    observedState: active
    phase: Running
    podName: work-d72b9f04-1-1
    pods:
    - name: work-d72b9f04-1-1
      node: node-a
      role: runner
      since: "2026-12-31T07:33:45Z"
      state: Running
    reason: RunnerStarted
    record:
      name: work-d72b9f04-1
      requestedWith: integration.test
      state: Open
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
      spec: 56b46903c39620f72819e903
    run: 1
    selector: runengine.dev/engine-uid=cba02ece-d5f8-4c44-9a14-9663f77e7411
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:33:44Z"
    steps:
    - name: one
      state: Waiting
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: 56b46903c39620f72819e903
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T07:33:45Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: cba02ece-d5f8-4c44-9a14-9663f77e7411
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-d72b9f04-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: cba02ece-d5f8-4c44-9a14-9663f77e7411
    uid: 2a851f7f-d5e3-43c2-84a8-d53afbaa6225
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=cba02ece-d5f8-4c44-9a14-9663f77e7411
      - name: RUNENGINE_UID
        value: cba02ece-d5f8-4c44-9a14-9663f77e7411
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
        value: one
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
        name: kube-api-access-lrpw2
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
    - name: kube-api-access-lrpw2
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
time: "2026-12-31T07:33:45Z"
