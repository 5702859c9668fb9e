engine:
  metadata:
    annotations:
      runengine.dev/origin: work/187ed887-7d97-49c6-b222-d9d3f1e275a2
    creationTimestamp: "2026-12-31T07:33:43Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 187ed887-7d97-49c6-b222-d9d3f1e275a2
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
    - number: 1
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: Restored
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: Restored
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: ""
      observedGeneration: 1
      reason: Restored
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:44Z"
      message: 'The engine is a restored copy, whose work may have been done already.
        Check that. To run it, set engineState to restart. If it is done: kubectl
        runengine acknowledge work -n stored-namespace --done'
      observedGeneration: 1
      reason: Restored
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: 'The engine is a restored copy, whose work may have been done already.
        Check that. To run it, set engineState to restart. If it is done: kubectl
        runengine acknowledge work -n stored-namespace --done'
      observedGeneration: 1
      reason: Restored
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    message: 'The engine is a restored copy, whose work may have been done already.
      Check that. To run it, set engineState to restart. If it is done: kubectl runengine
      acknowledge work -n stored-namespace --done'
    observedGeneration: 1
    observedState: active
    phase: Initialized
    reason: Restored
    record:
      name: work-af713d01-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    restored: true
    restoredFrom: c9800267b79d367c2fdc8d12
    run: 1
    selector: runengine.dev/engine-uid=187ed887-7d97-49c6-b222-d9d3f1e275a2
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:33:43Z"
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
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T07:33:42Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 0050846a-53ea-4fb4-8200-2eec634cc8c1
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-91c89e48-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 0050846a-53ea-4fb4-8200-2eec634cc8c1
    uid: 1d9f46cb-0e27-4880-976d-2fc43b08068e
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=0050846a-53ea-4fb4-8200-2eec634cc8c1
      - name: RUNENGINE_UID
        value: 0050846a-53ea-4fb4-8200-2eec634cc8c1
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
        name: kube-api-access-vrj79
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
    - name: kube-api-access-vrj79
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
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:42Z"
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
          startedAt: "2026-12-31T07:33:42Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T07:33:42Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWtTRMtrBMNbHQNdQ11C8qzctLLeICBAAA//+rPJ17GQAAAA==
    main: true
    pod: work-91c89e48-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T07:33:43Z","expires":"2027-01-30T07:33:43Z","sealed":true,"mended":true,"bytes":1227,"contentBytes":68}'
    creationTimestamp: "2026-12-31T07:33:43Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 0050846a-53ea-4fb4-8200-2eec634cc8c1
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-91c89e48-1
    namespace: stored-namespace
    uid: c54ba57d-9c7c-48c3-bfee-521d6f732047
  sealed: true
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T07:33:42Z"
    engineUID: 0050846a-53ea-4fb4-8200-2eec634cc8c1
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
      message: The runner in pod work-91c89e48-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      podName: work-91c89e48-1-1
      podUID: 1d9f46cb-0e27-4880-976d-2fc43b08068e
      reason: RunnerSucceeded
      startTime: "2026-12-31T07:33:42Z"
    exitCode: 0
    finishTime: "2026-12-31T07:33:43Z"
    message: The runner in pod work-91c89e48-1-1 exited 0.
    phase: Completed
    reason: RunnerSucceeded
    startTime: "2026-12-31T07:33:42Z"
time: "2026-12-31T07:33:46Z"
