engine:
  metadata:
    annotations:
      runengine.dev/origin: work/f8e123fb-0430-43b5-800d-4bcfc4686b28
    creationTimestamp: "2026-12-31T07:41:57Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: f8e123fb-0430-43b5-800d-4bcfc4686b28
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
      backoffSeconds: 0
      limit: 1
      maxBackoffSeconds: 300
      startLimit: 3
    runID: "41"
    template:
      metadata: {}
      spec:
        containers:
        - image: registry.invalid/work:1
          name: runner
          resources: {}
    workers:
      parallelism: 1
      values:
      - a
      - b
      - c
  status:
    attempt: 1
    attempts:
    - finishedWork: container runner in pod work-dace7e07-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      node: node-a
      number: 1
      podName: work-dace7e07-1-1
      podUID: 29565c7f-2666-4cd3-9fef-c230f9d69a6c
      startTime: "2026-12-31T07:41:58Z"
    conditions:
    - lastTransitionTime: "2026-12-31T07:41:57Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:41:57Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:41:57Z"
      message: 'Workers: 1 not started, 1 running, 1 succeeded.'
      observedGeneration: 1
      reason: RunnerStarted
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:41:57Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:41:57Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:41:57Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:41:57Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: 20a39c84dd55d4bec4c2ddfc
      run: b820524b4790e1ad2d7b2c12
      saved: b820524b4790e1ad2d7b2c12
      saving: true
      work: b820524b4790e1ad2d7b2c12
      workers:
        byValue: true
    mayHaveStarted: true
    message: 'Workers: 1 not started, 1 running, 1 succeeded.'
    observedGeneration: 1
    observedState: active
    once:
      caughtUp: true
      marker: work-6af162c39abcb01c6f9b
    phase: Running
    podName: work-dace7e07-1-1
    pods:
    - name: work-dace7e07-1-1-w1-r1
      node: node-a
      role: runner
      since: "2026-12-31T07:41:58Z"
      state: Running
    queue:
      failed: 0
      onFailure: Drain
      parallelism: 1
      pods: 3
      succeeded: 1
      succeededIndexes: "0"
      total: 3
      values: d488e624cd71bd4fc6ea8a4e
    reason: RunnerStarted
    record:
      name: work-dace7e07-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    retries:
      limit: 1
    run: 1
    runID: "41"
    selector: runengine.dev/engine-uid=f8e123fb-0430-43b5-800d-4bcfc4686b28
    settings:
      mode: Graceful
      once: true
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:41:57Z"
    workers:
    - closed: true
      exitCode: 0
      finishTime: "2026-12-31T07:41:58Z"
      index: 0
      mayHaveStarted: true
      node: node-a
      podName: work-dace7e07-1-1
      podUID: 29565c7f-2666-4cd3-9fef-c230f9d69a6c
      reason: RunnerSucceeded
      startTime: "2026-12-31T07:41:58Z"
      state: Ended
      value: a
    - index: 1
      mayHaveStarted: true
      node: node-a
      podName: work-dace7e07-1-1-w1-r1
      podUID: 8acd649a-7655-4596-828f-b2b0f3c252af
      retries:
        limit: 1
      retry: 1
      startTime: "2026-12-31T07:41:58Z"
      state: Running
      value: b
markers:
- apiVersion: runengine.dev/v1alpha1
  engine: work
  engineUID: f8e123fb-0430-43b5-800d-4bcfc4686b28
  kind: RunMarker
  metadata:
    creationTimestamp: "2026-12-31T07:41:57Z"
    generation: 1
    labels:
      runengine.dev/engine: work
    name: work-6af162c39abcb01c6f9b
    namespace: stored-namespace
    uid: 495ddbe4-b2a7-4160-b244-5fd327a4adbb
  run: 1
  runID: "41"
  series: work
  startTime: "2026-12-31T07:41:57Z"
  workers:
    digest: d488e624cd71bd4fc6ea8a4e
    total: 3
    values:
    - a
    - b
    - c
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: b820524b4790e1ad2d7b2c12
      runengine.dev/log-in-status: ""
      runengine.dev/run-id: "41"
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T07:41:58Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: f8e123fb-0430-43b5-800d-4bcfc4686b28
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/worker: "0"
      velero.io/exclude-from-backup: "true"
    name: work-dace7e07-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: f8e123fb-0430-43b5-800d-4bcfc4686b28
    uid: 29565c7f-2666-4cd3-9fef-c230f9d69a6c
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=f8e123fb-0430-43b5-800d-4bcfc4686b28
      - name: RUNENGINE_UID
        value: f8e123fb-0430-43b5-800d-4bcfc4686b28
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
        value: "41"
      - name: RUNENGINE_ATTEMPT
        value: "1"
      - name: RUNENGINE_STEPS
      - name: RUNENGINE_TARGETS
        value: '[]'
      - name: RUNENGINE_WORKERS
        value: "3"
      - name: RUNENGINE_WORKER
        value: "0"
      - name: RUNENGINE_VALUE
        value: a
      image: registry.invalid/work:1
      imagePullPolicy: IfNotPresent
      name: runner
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-vpb68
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
    - name: kube-api-access-vpb68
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
      lastTransitionTime: "2026-12-31T07:41:58Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:41:58Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:41:58Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:41:58Z"
      reason: PodCompleted
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:41:58Z"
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
          finishedAt: "2026-12-31T07:41:58Z"
          reason: Completed
          startedAt: "2026-12-31T07:41:58Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T07:41:58Z"
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: b820524b4790e1ad2d7b2c12
      runengine.dev/log-in-status: ""
      runengine.dev/run-id: "41"
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T07:41:58Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: f8e123fb-0430-43b5-800d-4bcfc4686b28
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/worker: "1"
      velero.io/exclude-from-backup: "true"
    name: work-dace7e07-1-1-w1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: f8e123fb-0430-43b5-800d-4bcfc4686b28
    uid: f04f9a55-dec8-4126-a612-a32fc5b283e9
  spec:
    affinity:
      nodeAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
        - preference:
            matchFields:
            - key: metadata.name
              operator: NotIn
              values:
              - node-a
          weight: 100
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=f8e123fb-0430-43b5-800d-4bcfc4686b28
      - name: RUNENGINE_UID
        value: f8e123fb-0430-43b5-800d-4bcfc4686b28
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
        value: "41"
      - name: RUNENGINE_ATTEMPT
        value: "1"
      - name: RUNENGINE_STEPS
      - name: RUNENGINE_TARGETS
        value: '[]'
      - name: RUNENGINE_WORKERS
        value: "3"
      - name: RUNENGINE_WORKER
        value: "1"
      - name: RUNENGINE_VALUE
        value: b
      image: registry.invalid/work:1
      imagePullPolicy: IfNotPresent
      name: runner
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-fxpkt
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
    - name: kube-api-access-fxpkt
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
      lastTransitionTime: "2026-12-31T07:41:58Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:41:58Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:41:58Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:41:58Z"
      reason: PodFailed
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:41:58Z"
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
          finishedAt: "2026-12-31T07:41:58Z"
          reason: Error
          startedAt: "2026-12-31T07:41:58Z"
    observedGeneration: 1
    phase: Failed
    qosClass: BestEffort
    startTime: "2026-12-31T07:41:58Z"
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: b820524b4790e1ad2d7b2c12
      runengine.dev/log-in-status: ""
      runengine.dev/run-id: "41"
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T07:41:58Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: f8e123fb-0430-43b5-800d-4bcfc4686b28
      runengine.dev/retry: "1"
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/worker: "1"
      velero.io/exclude-from-backup: "true"
    name: work-dace7e07-1-1-w1-r1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: f8e123fb-0430-43b5-800d-4bcfc4686b28
    uid: 8acd649a-7655-4596-828f-b2b0f3c252af
  spec:
    affinity:
      nodeAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
        - preference:
            matchFields:
            - key: metadata.name
              operator: NotIn
              values:
              - node-a
          weight: 100
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=f8e123fb-0430-43b5-800d-4bcfc4686b28
      - name: RUNENGINE_UID
        value: f8e123fb-0430-43b5-800d-4bcfc4686b28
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
        value: "41"
      - name: RUNENGINE_ATTEMPT
        value: "2"
      - name: RUNENGINE_STEPS
      - name: RUNENGINE_TARGETS
        value: '[]'
      - name: RUNENGINE_WORKERS
        value: "3"
      - name: RUNENGINE_WORKER
        value: "1"
      - name: RUNENGINE_VALUE
        value: b
      image: registry.invalid/work:1
      imagePullPolicy: IfNotPresent
      name: runner
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-vccgn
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
    - name: kube-api-access-vccgn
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
      lastTransitionTime: "2026-12-31T07:41:58Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:41:58Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:41:58Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:41:58Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:41:58Z"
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
          startedAt: "2026-12-31T07:41:58Z"
    observedGeneration: 1
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T07:41:58Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWTUlMTjVPNTDXNdQ11C8qzctLLeICBAAA//8JFU8AGQAAAA==
    main: true
    pod: work-dace7e07-1-1
    role: runner
    worker: 0
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWTUlMTjVPNTDXNdQ11C031C8qzctLLeICBAAA//8ir3b4HAAAAA==
    failed: true
    main: true
    pod: work-dace7e07-1-1-w1
    role: runner
    worker: 1
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T07:41:58Z","expires":"2027-01-30T07:41:58Z","bytes":2262,"contentBytes":140}'
    creationTimestamp: "2026-12-31T07:41:58Z"
    generation: 2
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: f8e123fb-0430-43b5-800d-4bcfc4686b28
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-dace7e07-1
    namespace: stored-namespace
    uid: 95d38f86-d37b-443c-9fde-58aa937c3e4d
  spec:
    digest: b820524b4790e1ad2d7b2c12
    engine: work
    engineCreationTime: "2026-12-31T07:41:57Z"
    engineUID: f8e123fb-0430-43b5-800d-4bcfc4686b28
    requestedWith: integration.test
    run: 1
    runID: "41"
    series: work
    trigger: Creation
  status:
    attempts:
    - finishedWork: container runner in pod work-dace7e07-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      node: node-a
      number: 1
      podName: work-dace7e07-1-1
      podUID: 29565c7f-2666-4cd3-9fef-c230f9d69a6c
      startTime: "2026-12-31T07:41:58Z"
    message: 'Workers: 1 not started, 1 pending, 1 succeeded. 1 of 2 pods is not ready:
      pod work-dace7e07-1-1-w1-r1: it is waiting to be scheduled by default-scheduler.'
    phase: Running
    queue:
      failed: 0
      onFailure: Drain
      parallelism: 1
      pods: 3
      succeeded: 1
      succeededIndexes: "0"
      total: 3
      values: d488e624cd71bd4fc6ea8a4e
    reason: RunnerStarted
    startTime: "2026-12-31T07:41:57Z"
    workers:
    - closed: true
      exitCode: 0
      finishTime: "2026-12-31T07:41:58Z"
      index: 0
      mayHaveStarted: true
      node: node-a
      podName: work-dace7e07-1-1
      podUID: 29565c7f-2666-4cd3-9fef-c230f9d69a6c
      reason: RunnerSucceeded
      startTime: "2026-12-31T07:41:58Z"
      state: Ended
      value: a
    - index: 1
      podName: work-dace7e07-1-1-w1-r1
      podUID: 8acd649a-7655-4596-828f-b2b0f3c252af
      retries:
        limit: 1
      retry: 1
      state: Pending
      value: b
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
      values:
      - a
      - b
      - c
  metadata:
    creationTimestamp: "2026-12-31T07:41:57Z"
    labels:
      runengine.dev/inputs-of: f8e123fb-0430-43b5-800d-4bcfc4686b28
      runengine.dev/run: "1"
    name: runengine-f8e123fb-0430-43b5-800d-4bcfc4686b28-1-b820524b4790e1ad2d7b2c12
    namespace: stored-namespace
    uid: 555fd8ef-846c-4bf9-9b44-7d8527272821
  revision: 1
- data:
    values:
    - a
    - b
    - c
  metadata:
    creationTimestamp: "2026-12-31T07:41:57Z"
    labels:
      runengine.dev/run: "1"
      runengine.dev/values-of: f8e123fb-0430-43b5-800d-4bcfc4686b28
    name: runengine-f8e123fb-0430-43b5-800d-4bcfc4686b28-1-values-d488e624cd71bd4fc6ea8a4e
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      kind: RunEngine
      name: work
      uid: f8e123fb-0430-43b5-800d-4bcfc4686b28
    uid: 15d0b97f-ff5a-463d-bfc8-900cc2186698
  revision: 1
time: "2026-12-31T07:41:58Z"
