engine:
  metadata:
    annotations:
      runengine.dev/origin: work/c468032d-0fb2-43d3-afb9-0d84356e9fd2
    creationTimestamp: "2026-12-31T03:38:59Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: c468032d-0fb2-43d3-afb9-0d84356e9fd2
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
      podName: work-9a034544-1-1
      podUID: 399c1f0c-0a58-4e50-b739-11f806d3f40c
      startTime: "2026-12-31T03:39:06Z"
    conditions:
    - lastTransitionTime: "2026-12-31T03:39:01Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T03:39:01Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T03:39:01Z"
      message: 'Workers: 2 running, 1 failed.'
      observedGeneration: 1
      reason: RunnerStarted
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T03:39:01Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T03:39:01Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T03:39:01Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T03:39:01Z"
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
    podName: work-9a034544-1-1
    pods:
    - name: work-9a034544-1-1
      node: node-a
      role: runner
      since: "2026-12-31T03:39:06Z"
      state: Running
    - name: work-9a034544-1-1-w2
      node: node-a
      role: runner
      since: "2026-12-31T03:39:08Z"
      state: Running
    reason: RunnerStarted
    record:
      name: work-9a034544-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=c468032d-0fb2-43d3-afb9-0d84356e9fd2
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T03:39:01Z"
    workers:
    - index: 0
      mayHaveStarted: true
      node: node-a
      podName: work-9a034544-1-1
      podUID: 399c1f0c-0a58-4e50-b739-11f806d3f40c
      startTime: "2026-12-31T03:39:06Z"
      state: Running
    - exitCode: 1
      finishTime: "2026-12-31T03:39:09Z"
      index: 1
      mayHaveStarted: true
      message: The runner in pod work-9a034544-1-1-w1 exited with code 1.
      node: node-a
      podName: work-9a034544-1-1-w1
      podUID: b50586f3-b6fb-487c-809e-72f6d0e714a4
      reason: RunnerFailed
      startTime: "2026-12-31T03:39:06Z"
      state: Ended
    - index: 2
      mayHaveStarted: true
      node: node-a
      podName: work-9a034544-1-1-w2
      podUID: 0fa4c907-27e2-493d-b151-0750b1b35de0
      startTime: "2026-12-31T03:39:07Z"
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
    creationTimestamp: "2026-12-31T03:39:04Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: c468032d-0fb2-43d3-afb9-0d84356e9fd2
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/worker: "0"
      velero.io/exclude-from-backup: "true"
    name: work-9a034544-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: c468032d-0fb2-43d3-afb9-0d84356e9fd2
    uid: 399c1f0c-0a58-4e50-b739-11f806d3f40c
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=c468032d-0fb2-43d3-afb9-0d84356e9fd2
      - name: RUNENGINE_UID
        value: c468032d-0fb2-43d3-afb9-0d84356e9fd2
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
        name: kube-api-access-xwmtj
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
    - name: kube-api-access-xwmtj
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
      lastTransitionTime: "2026-12-31T03:39:05Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:06Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:06Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:06Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:06Z"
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
          startedAt: "2026-12-31T03:39:06Z"
    observedGeneration: 1
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T03:39:06Z"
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
    creationTimestamp: "2026-12-31T03:39:05Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: c468032d-0fb2-43d3-afb9-0d84356e9fd2
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/worker: "1"
      velero.io/exclude-from-backup: "true"
    name: work-9a034544-1-1-w1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: c468032d-0fb2-43d3-afb9-0d84356e9fd2
    uid: b50586f3-b6fb-487c-809e-72f6d0e714a4
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=c468032d-0fb2-43d3-afb9-0d84356e9fd2
      - name: RUNENGINE_UID
        value: c468032d-0fb2-43d3-afb9-0d84356e9fd2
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
        name: kube-api-access-ktmsj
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
    - name: kube-api-access-ktmsj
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
      lastTransitionTime: "2026-12-31T03:39:06Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:10Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:06Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:09Z"
      reason: PodFailed
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:09Z"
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
          finishedAt: "2026-12-31T03:39:09Z"
          reason: Error
          startedAt: "2026-12-31T03:39:06Z"
    observedGeneration: 1
    phase: Failed
    qosClass: BestEffort
    startTime: "2026-12-31T03:39:06Z"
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
    creationTimestamp: "2026-12-31T03:39:05Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: c468032d-0fb2-43d3-afb9-0d84356e9fd2
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/worker: "2"
      velero.io/exclude-from-backup: "true"
    name: work-9a034544-1-1-w2
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: c468032d-0fb2-43d3-afb9-0d84356e9fd2
    uid: 0fa4c907-27e2-493d-b151-0750b1b35de0
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=c468032d-0fb2-43d3-afb9-0d84356e9fd2
      - name: RUNENGINE_UID
        value: c468032d-0fb2-43d3-afb9-0d84356e9fd2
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
        name: kube-api-access-l6w94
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
    - name: kube-api-access-l6w94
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
      lastTransitionTime: "2026-12-31T03:39:07Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:07Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:07Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:07Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:07Z"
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
          startedAt: "2026-12-31T03:39:07Z"
    observedGeneration: 1
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T03:39:07Z"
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
    creationTimestamp: "2026-12-31T03:39:02Z"
    labels:
      runengine.dev/inputs-of: c468032d-0fb2-43d3-afb9-0d84356e9fd2
      runengine.dev/run: "1"
    name: runengine-c468032d-0fb2-43d3-afb9-0d84356e9fd2-1-a75dbc25f27b95ad87be2515
    namespace: stored-namespace
    uid: be404d83-ecfd-4c86-b450-1c5c77482c70
  revision: 1
time: "2026-12-31T03:39:12Z"
