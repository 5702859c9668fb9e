engine:
  metadata:
    annotations:
      runengine.dev/origin: work/f127dad4-49e7-4298-b409-68ed6ff4ccb6
    creationTimestamp: "2026-12-31T03:40:41Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 2
    name: work
    namespace: stored-namespace
    uid: f127dad4-49e7-4298-b409-68ed6ff4ccb6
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
      backoffSeconds: 4
      limit: 1
      maxBackoffSeconds: 300
      startLimit: 3
    template:
      metadata: {}
      spec:
        containers:
        - image: registry.invalid/work:2
          name: runner
          resources: {}
  status:
    attempt: 2
    attempts:
    - exitCode: 1
      finishTime: "2026-12-31T03:40:41Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-64a78ec0-1-1 exited with code 1.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:40:41Z"
      podName: work-64a78ec0-1-1
      podUID: b5a08f3b-e2a5-4dc2-9e8d-d6642af9b06d
      reason: RunnerFailed
      startTime: "2026-12-31T03:40:41Z"
    - number: 2
    conditions:
    - lastTransitionTime: "2026-12-31T03:40:41Z"
      message: ""
      observedGeneration: 2
      reason: BackingOff
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T03:40:41Z"
      message: ""
      observedGeneration: 2
      reason: BackingOff
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T03:40:41Z"
      message: 'Attempt 2 starts at 2026-12-31T03:40:45Z. Attempt 1 ended as RunnerFailed:
        The runner in pod work-64a78ec0-1-1 exited with code 1.'
      observedGeneration: 2
      reason: BackingOff
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T03:40:41Z"
      message: ""
      observedGeneration: 2
      reason: BackingOff
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T03:40:41Z"
      message: ""
      observedGeneration: 2
      reason: BackingOff
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T03:40:41Z"
      message: ""
      observedGeneration: 2
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T03:40:41Z"
      message: The inputs were edited after run 1 took them. A new run will use the
        present ones.
      observedGeneration: 2
      reason: InputsChanged
      status: "False"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
      saved: f5e098170852b199fa83d62a
      saving: true
    mayHaveStarted: true
    message: 'Attempt 2 starts at 2026-12-31T03:40:45Z. Attempt 1 ended as RunnerFailed:
      The runner in pod work-64a78ec0-1-1 exited with code 1.'
    observedGeneration: 2
    observedState: active
    phase: Initialized
    reason: BackingOff
    record:
      name: work-64a78ec0-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    retries:
      limit: 1
    run: 1
    selector: runengine.dev/engine-uid=f127dad4-49e7-4298-b409-68ed6ff4ccb6
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T03:40:41Z"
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
    creationTimestamp: "2026-12-31T03:40:41Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: f127dad4-49e7-4298-b409-68ed6ff4ccb6
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-64a78ec0-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: f127dad4-49e7-4298-b409-68ed6ff4ccb6
    uid: b5a08f3b-e2a5-4dc2-9e8d-d6642af9b06d
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=f127dad4-49e7-4298-b409-68ed6ff4ccb6
      - name: RUNENGINE_UID
        value: f127dad4-49e7-4298-b409-68ed6ff4ccb6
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
        name: kube-api-access-mqdgb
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
    - name: kube-api-access-mqdgb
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
      lastTransitionTime: "2026-12-31T03:40:41Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:40:41Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:40:41Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:40:41Z"
      reason: PodFailed
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:40:41Z"
      reason: PodFailed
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
          exitCode: 1
          finishedAt: "2026-12-31T03:40:41Z"
          reason: Error
          startedAt: "2026-12-31T03:40:41Z"
    observedGeneration: 1
    phase: Failed
    qosClass: BestEffort
    startTime: "2026-12-31T03:40:41Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNTNJNLdITTbQNdQ11C8qzctLLeICBAAA///HunNMGQAAAA==
    main: true
    pod: work-64a78ec0-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T03:40:41Z","expires":"2027-01-30T03:40:41Z","bytes":1509,"contentBytes":68}'
    creationTimestamp: "2026-12-31T03:40:41Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: f127dad4-49e7-4298-b409-68ed6ff4ccb6
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-64a78ec0-1
    namespace: stored-namespace
    uid: 01ee2197-4dba-4558-889e-d7549ca44857
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T03:40:41Z"
    engineUID: f127dad4-49e7-4298-b409-68ed6ff4ccb6
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 1
      finishTime: "2026-12-31T03:40:41Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-64a78ec0-1-1 exited with code 1.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:40:41Z"
      podName: work-64a78ec0-1-1
      podUID: b5a08f3b-e2a5-4dc2-9e8d-d6642af9b06d
      reason: RunnerFailed
      startTime: "2026-12-31T03:40:41Z"
    exitCode: 1
    message: The runner in pod work-64a78ec0-1-1 exited with code 1. Saving the run's
      record.
    phase: Finalizing
    reason: RunnerFailed
    startTime: "2026-12-31T03:40:41Z"
revisions:
- data:
    template:
      metadata: {}
      spec:
        containers:
        - image: registry.invalid/work:1
          name: runner
          resources: {}
  metadata:
    creationTimestamp: "2026-12-31T03:40:41Z"
    labels:
      runengine.dev/inputs-of: f127dad4-49e7-4298-b409-68ed6ff4ccb6
      runengine.dev/run: "1"
    name: runengine-f127dad4-49e7-4298-b409-68ed6ff4ccb6-1-f5e098170852b199fa83d62a
    namespace: stored-namespace
    uid: fa02c18d-7972-4ee9-9310-b0c544360803
  revision: 1
time: "2026-12-31T03:40:41Z"
