engine:
  metadata:
    creationTimestamp: "2026-12-27T10:34:05Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 3
    name: work
    namespace: stored-namespace
    uid: 142d96d3-f616-4061-81da-16882d270ff4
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
    - image: registry.invalid/work:1
      mayHaveStarted: true
      message: A restart was requested.
      node: node-a
      number: 1
      outcomeTime: "2026-12-27T10:34:06Z"
      podName: work-134aa1f3-1-1
      podUID: 39df38f0-2c21-47ea-a383-da2ff7981fd9
      reason: Restarted
      startTime: "2026-12-27T10:34:06Z"
    cleanup:
      remaining:
      - cause: it has not stopped yet
        kind: Pod
        name: work-134aa1f3-1-1
        node: node-a
      removed:
        Pod: 1
      startTime: "2026-12-27T10:34:06Z"
    conditions:
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 3
      reason: Restarted
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 3
      reason: Restarted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: A restart was requested. Waiting for Pod work-134aa1f3-1-1 on node
        node-a (it has not stopped yet).
      observedGeneration: 3
      reason: Restarted
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 3
      reason: Restarted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 3
      reason: Restarted
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 3
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 3
      reason: InputsMatch
      status: "True"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: A restart was requested. Waiting for Pod work-134aa1f3-1-1 on node node-a
      (it has not stopped yet).
    nextRun: Restart
    observedGeneration: 3
    observedState: active
    phase: Finalizing
    podName: work-134aa1f3-1-1
    pods:
    - name: work-134aa1f3-1-1
      node: node-a
      role: runner
      since: "2026-12-27T10:34:06Z"
      state: Terminating
    reason: Restarted
    run: 1
    selector: runengine.dev/engine-uid=142d96d3-f616-4061-81da-16882d270ff4
    startTime: "2026-12-27T10:34:06Z"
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
    creationTimestamp: "2026-12-27T10:34:06Z"
    deletionGracePeriodSeconds: 30
    deletionTimestamp: "2026-12-27T10:34:36Z"
    finalizers:
    - runengine.dev/outcome
    generation: 2
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 142d96d3-f616-4061-81da-16882d270ff4
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-134aa1f3-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 142d96d3-f616-4061-81da-16882d270ff4
    uid: 39df38f0-2c21-47ea-a383-da2ff7981fd9
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=142d96d3-f616-4061-81da-16882d270ff4
      - name: RUNENGINE_UID
        value: 142d96d3-f616-4061-81da-16882d270ff4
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
        name: kube-api-access-6slf5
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
    - name: kube-api-access-6slf5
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
      lastTransitionTime: "2026-12-27T10:34:06Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T10:34:06Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T10:34:06Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T10:34:06Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T10:34:06Z"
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
          startedAt: "2026-12-27T10:34:06Z"
    observedGeneration: 1
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-27T10:34:06Z"
time: "2026-12-27T10:34:06Z"
