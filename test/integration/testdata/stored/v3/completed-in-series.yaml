engine:
  metadata:
    annotations:
      runengine.dev/origin: work/4e064e70-a6b3-47a3-be6e-040cea4d09aa
    creationTimestamp: "2026-12-31T02:41:18Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 4e064e70-a6b3-47a3-be6e-040cea4d09aa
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
    series: orders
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
      finishedWork: container runner in pod work-c00c9b69-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-c00c9b69-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T02:41:18Z"
      podName: work-c00c9b69-1-1
      podUID: 890adec5-9516-4dc9-a3dc-45b048418f70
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
      message: The runner in pod work-c00c9b69-1-1 exited 0.
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: ""
      observedGeneration: 1
      reason: Swept
      status: "True"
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
    message: The runner in pod work-c00c9b69-1-1 exited 0.
    observedGeneration: 1
    observedState: active
    once:
      caughtUp: true
      marker: orders-cea9452946d0e0704f4f
    phase: Completed
    podName: work-c00c9b69-1-1
    pods:
    - name: work-c00c9b69-1-1
      node: node-a
      role: runner
      since: "2026-12-31T02:41:18Z"
      state: Succeeded
    reason: RunnerSucceeded
    run: 1
    runID: v1
    selector: runengine.dev/engine-uid=4e064e70-a6b3-47a3-be6e-040cea4d09aa
    settings:
      mode: Graceful
      once: true
      policy: Retain
      series: orders
      stuckAfterSeconds: 180
    startTime: "2026-12-31T02:41:18Z"
markers:
- apiVersion: runengine.dev/v1alpha1
  engine: work
  engineUID: 4e064e70-a6b3-47a3-be6e-040cea4d09aa
  inputs: f5e098170852b199fa83d62a
  kind: RunMarker
  metadata:
    creationTimestamp: "2026-12-31T02:41:18Z"
    generation: 2
    labels:
      runengine.dev/engine: work
    name: orders-cea9452946d0e0704f4f
    namespace: stored-namespace
    uid: ea73aa73-363f-4223-9ee6-f548b848c77a
  outcome: Succeeded
  run: 1
  runID: v1
  series: orders
  startTime: "2026-12-31T02:41:18Z"
  successTime: "2026-12-31T02:41:18Z"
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
      runengine.dev/engine-uid: 4e064e70-a6b3-47a3-be6e-040cea4d09aa
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-c00c9b69-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 4e064e70-a6b3-47a3-be6e-040cea4d09aa
    uid: 890adec5-9516-4dc9-a3dc-45b048418f70
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=4e064e70-a6b3-47a3-be6e-040cea4d09aa
      - name: RUNENGINE_UID
        value: 4e064e70-a6b3-47a3-be6e-040cea4d09aa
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
        name: kube-api-access-6r6vp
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
    - name: kube-api-access-6r6vp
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
          reason: Completed
          startedAt: "2026-12-31T02:41:18Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T02:41:18Z"
time: "2026-12-31T02:41:18Z"
