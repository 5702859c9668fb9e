engine:
  metadata:
    annotations:
      runengine.dev/origin: work/dacd075e-8a0c-4605-9a53-e623533b5bd7
    creationTimestamp: "2026-12-31T02:41:18Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-31T02:41:18Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 2
    name: work
    namespace: stored-namespace
    uid: dacd075e-8a0c-4605-9a53-e623533b5bd7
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
      finishTime: "2026-12-31T02:41:18Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-468e7b1b-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T02:41:18Z"
      output: '{"kind":"RunReport","targets":[{"kind":"Flag","name":"read-only","state":"Changed"}]}'
      podName: work-468e7b1b-1-1
      podUID: 98e88dcb-0405-4a0d-b0e2-f68ac7e28a8e
      reason: RunnerSucceeded
      startTime: "2026-12-31T02:41:18Z"
    conditions:
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: ""
      observedGeneration: 2
      reason: RunnerSucceeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: 'Left Changed: Flag stored-namespace/read-only.'
      observedGeneration: 2
      reason: CleanupFailed
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: ""
      observedGeneration: 2
      reason: RunnerSucceeded
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: 'Left Changed: Flag stored-namespace/read-only.'
      observedGeneration: 2
      reason: CleanupFailed
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: 'Left Changed: Flag stored-namespace/read-only.'
      observedGeneration: 2
      reason: CleanupFailed
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: 'Left Changed: Flag stored-namespace/read-only.'
      observedGeneration: 2
      reason: CleanupFailed
      status: "False"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: ""
      observedGeneration: 2
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 0
    finishTime: "2026-12-31T02:41:18Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: 'The runner in pod work-468e7b1b-1-1 exited 0. Left Changed: Flag stored-namespace/read-only.
      The deleted engine stays until that is acknowledged, or engineState is set to
      kill.'
    observedGeneration: 2
    observedState: active
    phase: Completed
    podName: work-468e7b1b-1-1
    pods:
    - name: work-468e7b1b-1-1
      node: node-a
      role: runner
      since: "2026-12-31T02:41:18Z"
      state: Succeeded
    reason: RunnerSucceeded
    run: 1
    selector: runengine.dev/engine-uid=dacd075e-8a0c-4605-9a53-e623533b5bd7
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T02:41:18Z"
    targets:
    - kind: Flag
      name: read-only
      namespace: stored-namespace
      state: Changed
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: f5e098170852b199fa83d62a
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T02:41:18Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: dacd075e-8a0c-4605-9a53-e623533b5bd7
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-468e7b1b-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: dacd075e-8a0c-4605-9a53-e623533b5bd7
    uid: 98e88dcb-0405-4a0d-b0e2-f68ac7e28a8e
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=dacd075e-8a0c-4605-9a53-e623533b5bd7
      - name: RUNENGINE_UID
        value: dacd075e-8a0c-4605-9a53-e623533b5bd7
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
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-gggld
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
    - name: kube-api-access-gggld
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
      lastTransitionTime: "2026-12-31T02:41:18Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T02:41:18Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T02:41:18Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T02:41:18Z"
      reason: PodCompleted
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T02:41:18Z"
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
          finishedAt: "2026-12-31T02:41:18Z"
          message: '{"kind":"RunReport","targets":[{"kind":"Flag","name":"read-only","state":"Changed"}]}'
          reason: Completed
          startedAt: "2026-12-31T02:41:18Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T02:41:18Z"
time: "2026-12-31T02:41:19Z"
