engine:
  metadata:
    creationTimestamp: "2026-12-27T10:34:05Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 82452866-77d9-4c53-8eb2-a36af98fc903
  spec:
    cleanup:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
      teardown:
        command:
        - /undo
        timeoutSeconds: 300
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
      finishTime: "2026-12-27T10:34:06Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-14a9dc4d-1-1 exited 0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-27T10:34:06Z"
      podName: work-14a9dc4d-1-1
      podUID: 2d647c29-eb28-4205-98c0-a6d855d497fe
      reason: RunnerSucceeded
      startTime: "2026-12-27T10:34:06Z"
    conditions:
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: The runner in pod work-14a9dc4d-1-1 exited 0. The teardown is running
        in pod work-14a9dc4d-1-1-teardown-1.
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 1
      reason: RunnerSucceeded
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 0
    inputs:
      emptyFields: none
      engine: a6c8e6d49b98690076dd8639
      run: 3d7a754e351f51aafd98b240
      saved: 3d7a754e351f51aafd98b240
      saving: true
      teardown: true
    mayHaveStarted: true
    message: The runner in pod work-14a9dc4d-1-1 exited 0. The teardown is running
      in pod work-14a9dc4d-1-1-teardown-1.
    observedGeneration: 1
    observedState: active
    phase: Finalizing
    podName: work-14a9dc4d-1-1
    pods:
    - name: work-14a9dc4d-1-1-teardown-1
      node: node-a
      role: teardown
      since: "2026-12-27T10:34:06Z"
      state: Running
    reason: RunnerSucceeded
    run: 1
    selector: runengine.dev/engine-uid=82452866-77d9-4c53-8eb2-a36af98fc903
    startTime: "2026-12-27T10:34:06Z"
    teardown:
      message: The teardown is running in pod work-14a9dc4d-1-1-teardown-1.
      podName: work-14a9dc4d-1-1-teardown-1
      podUID: 47e31da7-f23f-4380-a631-57a9d6166ed4
      startTime: "2026-12-27T10:34:06Z"
      state: Running
      try: 1
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/has-teardown: "true"
      runengine.dev/inputs: 3d7a754e351f51aafd98b240
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-27T10:34:06Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 82452866-77d9-4c53-8eb2-a36af98fc903
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-14a9dc4d-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 82452866-77d9-4c53-8eb2-a36af98fc903
    uid: 2d647c29-eb28-4205-98c0-a6d855d497fe
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=82452866-77d9-4c53-8eb2-a36af98fc903
      - name: RUNENGINE_UID
        value: 82452866-77d9-4c53-8eb2-a36af98fc903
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
        name: kube-api-access-sb2zh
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
    - name: kube-api-access-sb2zh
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
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T10:34:06Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T10:34:06Z"
      reason: PodCompleted
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T10:34:06Z"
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
          finishedAt: "2026-12-27T10:34:06Z"
          reason: Completed
          startedAt: "2026-12-27T10:34:06Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-27T10:34:06Z"
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/has-teardown: "true"
      runengine.dev/inputs: 3d7a754e351f51aafd98b240
      runengine.dev/runner-container: runner
      runengine.dev/try: "1"
    creationTimestamp: "2026-12-27T10:34:06Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 82452866-77d9-4c53-8eb2-a36af98fc903
      runengine.dev/role: teardown
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-14a9dc4d-1-1-teardown-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ControllerRevision
      name: runengine-82452866-77d9-4c53-8eb2-a36af98fc903-1-3d7a754e351f51aafd98b240
      uid: adfbd44d-3933-4bba-ba9c-1c03d8077ae0
    uid: 47e31da7-f23f-4380-a631-57a9d6166ed4
  spec:
    containers:
    - command:
      - /undo
      env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=82452866-77d9-4c53-8eb2-a36af98fc903
      - name: RUNENGINE_UID
        value: 82452866-77d9-4c53-8eb2-a36af98fc903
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
      - name: RUNENGINE_OUTCOME
        value: Completed
      - name: RUNENGINE_REASON
        value: RunnerSucceeded
      - name: RUNENGINE_OUTPUTS
        value: '{}'
      - name: RUNENGINE_CHANGED_TARGETS
        value: '[]'
      image: registry.invalid/work:1
      imagePullPolicy: IfNotPresent
      name: runner
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-ps2cp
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
    - name: kube-api-access-ps2cp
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
revisions:
- data:
    teardown:
      command:
      - /undo
    template:
      metadata: {}
      spec:
        containers:
        - image: registry.invalid/work:1
          name: runner
          resources: {}
  metadata:
    creationTimestamp: "2026-12-27T10:34:06Z"
    labels:
      runengine.dev/inputs-of: 82452866-77d9-4c53-8eb2-a36af98fc903
      runengine.dev/run: "1"
    name: runengine-82452866-77d9-4c53-8eb2-a36af98fc903-1-3d7a754e351f51aafd98b240
    namespace: stored-namespace
    uid: adfbd44d-3933-4bba-ba9c-1c03d8077ae0
  revision: 1
time: "2026-12-27T10:34:08Z"
