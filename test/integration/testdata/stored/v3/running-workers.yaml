engine:
  metadata:
    annotations:
      runengine.dev/origin: work/e32456f3-ca2e-4931-ab1e-389a574b6a0d
    creationTimestamp: "2026-12-31T07:33:44Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: e32456f3-ca2e-4931-ab1e-389a574b6a0d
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
    workers:
      count: 3
      tolerateFailures: 1
  status:
    attempt: 1
    attempts:
    - image: registry.invalid/work:1
      mayHaveStarted: true
      node: node-a
      number: 1
      podName: work-c558c654-1-1
      podUID: 02439886-db87-42bb-9cfb-89c152e150ef
      startTime: "2026-12-31T07:33:45Z"
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: 'Workers: 2 running, 1 failed.'
      observedGeneration: 1
      reason: RunnerStarted
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:45Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: 3ae5d86e02f8620f0e2fe11a
      run: a75dbc25f27b95ad87be2515
      saved: a75dbc25f27b95ad87be2515
      saving: true
      workers:
        count: 3
        tolerateFailures: 1
    mayHaveStarted: true
    message: 'Workers: 2 running, 1 failed.'
    observedGeneration: 1
    observedState: active
    phase: Running
    podName: work-c558c654-1-1
    pods:
    - name: work-c558c654-1-1
      node: node-a
      role: runner
      since: "2026-12-31T07:33:45Z"
      state: Running
    - name: work-c558c654-1-1-w2
      node: node-a
      role: runner
      since: "2026-12-31T07:33:45Z"
      state: Running
    reason: RunnerStarted
    record:
      name: work-c558c654-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=e32456f3-ca2e-4931-ab1e-389a574b6a0d
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:33:45Z"
    workers:
    - index: 0
      mayHaveStarted: true
      node: node-a
      podName: work-c558c654-1-1
      podUID: 02439886-db87-42bb-9cfb-89c152e150ef
      startTime: "2026-12-31T07:33:45Z"
      state: Running
    - exitCode: 1
      finishTime: "2026-12-31T07:33:45Z"
      index: 1
      mayHaveStarted: true
      message: The runner in pod work-c558c654-1-1-w1 exited with code 1.
      node: node-a
      podName: work-c558c654-1-1-w1
      podUID: 7d0dd6dc-1b1f-4b9e-8e8a-c3793a2aea2f
      reason: RunnerFailed
      startTime: "2026-12-31T07:33:45Z"
      state: Ended
    - index: 2
      mayHaveStarted: true
      node: node-a
      podName: work-c558c654-1-1-w2
      podUID: e613f766-a5f1-47cf-978d-7d4c749a7c66
      startTime: "2026-12-31T07:33:45Z"
      state: Running
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: a75dbc25f27b95ad87be2515
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T07:33:45Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: e32456f3-ca2e-4931-ab1e-389a574b6a0d
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/worker: "0"
      velero.io/exclude-from-backup: "true"
    name: work-c558c654-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: e32456f3-ca2e-4931-ab1e-389a574b6a0d
    uid: 02439886-db87-42bb-9cfb-89c152e150ef
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=e32456f3-ca2e-4931-ab1e-389a574b6a0d
      - name: RUNENGINE_UID
        value: e32456f3-ca2e-4931-ab1e-389a574b6a0d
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
      - name: RUNENGINE_WORKERS
        value: "3"
      - name: RUNENGINE_WORKER
        value: "0"
      image: registry.invalid/work:1
      imagePullPolicy: IfNotPresent
      name: runner
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-w5v6s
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
    - name: kube-api-access-w5v6s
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
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: a75dbc25f27b95ad87be2515
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T07:33:45Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: e32456f3-ca2e-4931-ab1e-389a574b6a0d
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/worker: "1"
      velero.io/exclude-from-backup: "true"
    name: work-c558c654-1-1-w1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: e32456f3-ca2e-4931-ab1e-389a574b6a0d
    uid: 7d0dd6dc-1b1f-4b9e-8e8a-c3793a2aea2f
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=e32456f3-ca2e-4931-ab1e-389a574b6a0d
      - name: RUNENGINE_UID
        value: e32456f3-ca2e-4931-ab1e-389a574b6a0d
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
      - name: RUNENGINE_WORKERS
        value: "3"
      - name: RUNENGINE_WORKER
        value: "1"
      image: registry.invalid/work:1
      imagePullPolicy: IfNotPresent
      name: runner
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-j9t9c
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
    - name: kube-api-access-j9t9c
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
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:45Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:45Z"
      reason: PodFailed
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:45Z"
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
          finishedAt: "2026-12-31T07:33:45Z"
          reason: Error
          startedAt: "2026-12-31T07:33:45Z"
    observedGeneration: 1
    phase: Failed
    qosClass: BestEffort
    startTime: "2026-12-31T07:33:45Z"
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: a75dbc25f27b95ad87be2515
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T07:33:45Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: e32456f3-ca2e-4931-ab1e-389a574b6a0d
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/worker: "2"
      velero.io/exclude-from-backup: "true"
    name: work-c558c654-1-1-w2
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: e32456f3-ca2e-4931-ab1e-389a574b6a0d
    uid: e613f766-a5f1-47cf-978d-7d4c749a7c66
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=e32456f3-ca2e-4931-ab1e-389a574b6a0d
      - name: RUNENGINE_UID
        value: e32456f3-ca2e-4931-ab1e-389a574b6a0d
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
      - name: RUNENGINE_WORKERS
        value: "3"
      - name: RUNENGINE_WORKER
        value: "2"
      image: registry.invalid/work:1
      imagePullPolicy: IfNotPresent
      name: runner
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-wgtcd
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
    - name: kube-api-access-wgtcd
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
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWTTY1tUg2MzXRNdQ11C031C8qzctLLeICBAAA///r6WyPHAAAAA==
    main: true
    pod: work-c558c654-1-1-w1
    role: runner
    worker: 1
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T07:33:45Z","expires":"2027-01-30T07:33:45Z","bytes":1694,"contentBytes":72}'
    creationTimestamp: "2026-12-31T07:33:45Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: e32456f3-ca2e-4931-ab1e-389a574b6a0d
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-c558c654-1
    namespace: stored-namespace
    uid: a70d1d87-eeb2-44be-9d0b-f8b813b00e34
  spec:
    digest: a75dbc25f27b95ad87be2515
    engine: work
    engineCreationTime: "2026-12-31T07:33:44Z"
    engineUID: e32456f3-ca2e-4931-ab1e-389a574b6a0d
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - image: registry.invalid/work:1
      mayHaveStarted: true
      node: node-a
      number: 1
      podName: work-c558c654-1-1
      podUID: 02439886-db87-42bb-9cfb-89c152e150ef
      startTime: "2026-12-31T07:33:45Z"
    message: 'Workers: 2 running, 1 failed.'
    phase: Running
    reason: RunnerStarted
    startTime: "2026-12-31T07:33:45Z"
    workers:
    - index: 0
      mayHaveStarted: true
      node: node-a
      podName: work-c558c654-1-1
      podUID: 02439886-db87-42bb-9cfb-89c152e150ef
      startTime: "2026-12-31T07:33:45Z"
      state: Running
    - exitCode: 1
      finishTime: "2026-12-31T07:33:45Z"
      index: 1
      mayHaveStarted: true
      message: The runner in pod work-c558c654-1-1-w1 exited with code 1.
      node: node-a
      podName: work-c558c654-1-1-w1
      podUID: 7d0dd6dc-1b1f-4b9e-8e8a-c3793a2aea2f
      reason: RunnerFailed
      startTime: "2026-12-31T07:33:45Z"
      state: Ended
    - index: 2
      mayHaveStarted: true
      node: node-a
      podName: work-c558c654-1-1-w2
      podUID: e613f766-a5f1-47cf-978d-7d4c749a7c66
      startTime: "2026-12-31T07:33:45Z"
      state: Running
revisions:
- data:
    template:
      metadata: {}
      spec:
        containers:
        - image: registry.invalid/work:1
          name: runner
          resources: {}
    workers:
      count: 3
      tolerateFailures: 1
  metadata:
    creationTimestamp: "2026-12-31T07:33:45Z"
    labels:
      runengine.dev/inputs-of: e32456f3-ca2e-4931-ab1e-389a574b6a0d
      runengine.dev/run: "1"
    name: runengine-e32456f3-ca2e-4931-ab1e-389a574b6a0d-1-a75dbc25f27b95ad87be2515
    namespace: stored-namespace
    uid: cd442d0f-d3fd-49af-85de-52cdaa8edd63
  revision: 1
time: "2026-12-31T07:33:46Z"
