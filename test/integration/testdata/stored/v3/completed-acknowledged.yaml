engine:
  metadata:
    annotations:
      runengine.dev/acknowledge: 7f4dfc9c-9a2a-44a5-ab83-138f398a156a/285/done
      runengine.dev/origin: work/7f4dfc9c-9a2a-44a5-ab83-138f398a156a
    creationTimestamp: "2026-12-31T02:41:18Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 7f4dfc9c-9a2a-44a5-ab83-138f398a156a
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
    runID: v1
    template:
      metadata: {}
      spec:
        containers:
        - image: registry.invalid/work:1
          name: runner
          resources: {}
  status:
    acknowledged: true
    acknowledgement:
      done: true
      time: "2026-12-31T02:41:19Z"
    attempt: 1
    attempts:
    - exitCode: 0
      finishTime: "2026-12-31T02:41:18Z"
      finishedWork: container runner in pod work-b1c4c2da-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-b1c4c2da-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T02:41:18Z"
      output: '{"kind":"RunReport","targets":[{"kind":"Flag","name":"read-only","state":"Changed"}]}'
      podName: work-b1c4c2da-1-1
      podUID: 3591f6f8-1994-4ef1-94a7-8806319a5cac
      reason: RunnerSucceeded
      startTime: "2026-12-31T02:41:18Z"
    conditions:
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: 'Left Changed: Flag stored-namespace/read-only.'
      observedGeneration: 1
      reason: CleanupFailed
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T02:41:19Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T02:41:19Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: 'Left Changed: Flag stored-namespace/read-only.'
      observedGeneration: 1
      reason: CleanupFailed
      status: "False"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 0
    finishTime: "2026-12-31T02:41:18Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
      work: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: 'The runner in pod work-b1c4c2da-1-1 exited 0. Left Changed: Flag stored-namespace/read-only.
      Someone has acknowledged that the work is done.'
    observedAcknowledgement: fc4c6dd5312d02990c6aa978
    observedGeneration: 1
    observedState: active
    once:
      caughtUp: true
      marker: work-db196284b0df089c1488
    phase: Completed
    podName: work-b1c4c2da-1-1
    pods:
    - name: work-b1c4c2da-1-1
      node: node-a
      role: runner
      since: "2026-12-31T02:41:18Z"
      state: Succeeded
    reason: RunnerSucceeded
    run: 1
    runID: v1
    selector: runengine.dev/engine-uid=7f4dfc9c-9a2a-44a5-ab83-138f398a156a
    settings:
      mode: Graceful
      once: true
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T02:41:18Z"
    targets:
    - kind: Flag
      name: read-only
      namespace: stored-namespace
      state: Changed
markers:
- apiVersion: runengine.dev/v1alpha1
  engine: work
  engineUID: 7f4dfc9c-9a2a-44a5-ab83-138f398a156a
  inputs: f5e098170852b199fa83d62a
  kind: RunMarker
  metadata:
    creationTimestamp: "2026-12-31T02:41:18Z"
    generation: 3
    labels:
      runengine.dev/engine: work
    name: work-db196284b0df089c1488
    namespace: stored-namespace
    uid: b3509ec3-753e-43c3-a429-2346411dd1e7
  outcome: Succeeded
  run: 1
  runID: v1
  series: work
  startTime: "2026-12-31T02:41:18Z"
  successTime: "2026-12-31T02:41:19Z"
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: f5e098170852b199fa83d62a
      runengine.dev/run-id: v1
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T02:41:18Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 7f4dfc9c-9a2a-44a5-ab83-138f398a156a
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-b1c4c2da-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 7f4dfc9c-9a2a-44a5-ab83-138f398a156a
    uid: 3591f6f8-1994-4ef1-94a7-8806319a5cac
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=7f4dfc9c-9a2a-44a5-ab83-138f398a156a
      - name: RUNENGINE_UID
        value: 7f4dfc9c-9a2a-44a5-ab83-138f398a156a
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
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-ccw6j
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
    - name: kube-api-access-ccw6j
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
