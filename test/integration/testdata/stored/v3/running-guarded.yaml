engine:
  metadata:
    annotations:
      runengine.dev/origin: work/7abfe0f2-ec27-4cb9-95f8-8d2875f51d4f
    creationTimestamp: "2026-12-31T07:33:42Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 7abfe0f2-ec27-4cb9-95f8-8d2875f51d4f
  spec:
    cleanup:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    degradedAfterSeconds: 300
    engineState: active
    failFast: true
    guards:
    - container: slo
    historyLimit: 5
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
        - image: registry.invalid/work:1
          name: slo
          resources: {}
  status:
    attempt: 1
    attempts:
    - image: registry.invalid/work:1
      mayHaveStarted: true
      node: node-a
      number: 1
      podName: work-bc282b95-1-1
      podUID: 261a7d37-3ebc-44fd-a352-92b46caa60e7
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
      message: The runner is running in pod work-bc282b95-1-1 on node node-a.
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
      engine: a97361f894fb2359a74aa785
      run: b4114fa6be12b2c6ed371aa0
    mayHaveStarted: true
    message: The runner is running in pod work-bc282b95-1-1 on node node-a.
    observedGeneration: 1
    observedState: active
    phase: Running
    podName: work-bc282b95-1-1
    pods:
    - name: work-bc282b95-1-1
      node: node-a
      role: runner
      since: "2026-12-31T07:33:43Z"
      state: Running
    reason: RunnerStarted
    record:
      name: work-bc282b95-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=7abfe0f2-ec27-4cb9-95f8-8d2875f51d4f
    settings:
      failFast: true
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
      runengine.dev/guards: slo
      runengine.dev/inputs: b4114fa6be12b2c6ed371aa0
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T07:33:42Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 7abfe0f2-ec27-4cb9-95f8-8d2875f51d4f
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-bc282b95-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 7abfe0f2-ec27-4cb9-95f8-8d2875f51d4f
    uid: 261a7d37-3ebc-44fd-a352-92b46caa60e7
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=7abfe0f2-ec27-4cb9-95f8-8d2875f51d4f
      - name: RUNENGINE_UID
        value: 7abfe0f2-ec27-4cb9-95f8-8d2875f51d4f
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
      name: slo
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-26jqz
        readOnly: true
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=7abfe0f2-ec27-4cb9-95f8-8d2875f51d4f
      - name: RUNENGINE_UID
        value: 7abfe0f2-ec27-4cb9-95f8-8d2875f51d4f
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
      name: runner
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-26jqz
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
    - name: kube-api-access-26jqz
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
      lastTransitionTime: "2026-12-31T07:33:42Z"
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
    - containerID: containerd://slo
      image: ""
      imageID: ""
      lastState: {}
      name: slo
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-31T07:33:43Z"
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
