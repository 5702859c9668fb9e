engine:
  metadata:
    annotations:
      runengine.dev/origin: work/6b43c756-dcc1-479c-a15c-8fe277a961ab
    creationTimestamp: "2027-01-01T02:41:59Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 6b43c756-dcc1-479c-a15c-8fe277a961ab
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
    steps:
    - name: outage
      tool:
      - scale
      - deployment/cart
      - --to
      - "0"
      - --for
      - 5m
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
      node: node-a
      number: 1
      podName: work-c13ea571-1-1
      podUID: c4e5f97d-7c82-4f32-b494-864d1e5c74fd
      startTime: "2027-01-01T02:42:00Z"
      step: outage
    conditions:
    - lastTransitionTime: "2027-01-01T02:41:59Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Finished
    - lastTransitionTime: "2027-01-01T02:41:59Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2027-01-01T02:41:59Z"
      message: The runner is running in pod work-c13ea571-1-1 on node node-a. This
        is step outage, 1 of 1.
      observedGeneration: 1
      reason: RunnerStarted
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2027-01-01T02:41:59Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2027-01-01T02:41:59Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-01T02:41:59Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2027-01-01T02:41:59Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: e22eac908e26b259dd9cb2dd
      onlyUndo: true
      run: 4f2964eb537c34367b423bd9
      saved: 4f2964eb537c34367b423bd9
      saving: true
      steps:
      - name: outage
        tool: true
      teardown: true
    mayHaveStarted: true
    message: The runner is running in pod work-c13ea571-1-1 on node node-a. This is
      step outage, 1 of 1.
    messageParts:
      notes:
      - This is step outage, 1 of 1.
      text: The runner is running in pod work-c13ea571-1-1 on node node-a.
    observedGeneration: 1
    observedState: active
    phase: Running
    podName: work-c13ea571-1-1
    pods:
    - name: work-c13ea571-1-1
      node: node-a
      role: runner
      since: "2027-01-01T02:42:00Z"
      state: Running
    reason: RunnerStarted
    record:
      name: work-c13ea571-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=6b43c756-dcc1-479c-a15c-8fe277a961ab
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2027-01-01T02:41:59Z"
    step: outage
    steps:
    - attempts: 1
      launchTime: "2027-01-01T02:41:59Z"
      name: outage
      startTime: "2027-01-01T02:42:00Z"
      state: Running
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/has-teardown: "true"
      runengine.dev/inputs: 4f2964eb537c34367b423bd9
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: runner
    creationTimestamp: "2027-01-01T02:42:00Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 6b43c756-dcc1-479c-a15c-8fe277a961ab
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/step: outage
      velero.io/exclude-from-backup: "true"
    name: work-c13ea571-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 6b43c756-dcc1-479c-a15c-8fe277a961ab
    uid: c4e5f97d-7c82-4f32-b494-864d1e5c74fd
  spec:
    containers:
    - args:
      - scale
      - deployment/cart
      - --to
      - "0"
      - --for
      - 5m
      command:
      - /tools
      env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=6b43c756-dcc1-479c-a15c-8fe277a961ab
      - name: RUNENGINE_UID
        value: 6b43c756-dcc1-479c-a15c-8fe277a961ab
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
        value: outage
      - name: RUNENGINE_TARGETS
        value: '[]'
      - name: RUNENGINE_STEP
        value: outage
      image: registry.invalid/work:1
      imagePullPolicy: IfNotPresent
      name: runner
      resources:
        limits:
          cpu: 500m
          memory: 64Mi
        requests:
          cpu: 50m
          memory: 64Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
        runAsNonRoot: true
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-jvgxc
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    initContainers:
    - args:
      - check
      command:
      - /tools
      env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=6b43c756-dcc1-479c-a15c-8fe277a961ab
      - name: RUNENGINE_UID
        value: 6b43c756-dcc1-479c-a15c-8fe277a961ab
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
        value: outage
      - name: RUNENGINE_TARGETS
        value: '[]'
      - name: RUNENGINE_STEP
        value: outage
      - name: RUNENGINE_TOOLS
        value: '[{"step":"outage","args":["scale","deployment/cart","--to","0","--for","5m"]}]'
      image: registry.invalid/work:1
      imagePullPolicy: IfNotPresent
      name: runengine-check-tools
      resources:
        limits:
          cpu: 500m
          memory: 64Mi
        requests:
          cpu: 50m
          memory: 64Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
        runAsNonRoot: true
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-jvgxc
        readOnly: true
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
    - name: kube-api-access-jvgxc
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
      lastTransitionTime: "2027-01-01T02:42:00Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2027-01-01T02:42:00Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2027-01-01T02:42:00Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-01T02:42:00Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-01T02:42:00Z"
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
          startedAt: "2027-01-01T02:42:00Z"
    initContainerStatuses:
    - containerID: containerd://runengine-check-tools
      image: ""
      imageID: ""
      lastState: {}
      name: runengine-check-tools
      ready: false
      restartCount: 0
      state:
        terminated:
          containerID: containerd://runengine-check-tools
          exitCode: 0
          finishedAt: "2027-01-01T02:42:00Z"
          reason: Completed
          startedAt: "2027-01-01T02:42:00Z"
    observedGeneration: 1
    phase: Running
    qosClass: Burstable
    startTime: "2027-01-01T02:42:00Z"
revisions:
- data:
    steps:
    - name: outage
      tool:
      - scale
      - deployment/cart
      - --to
      - "0"
      - --for
      - 5m
    template:
      metadata: {}
      spec:
        containers:
        - image: registry.invalid/work:1
          name: runner
          resources: {}
  metadata:
    creationTimestamp: "2027-01-01T02:42:00Z"
    labels:
      runengine.dev/inputs-of: 6b43c756-dcc1-479c-a15c-8fe277a961ab
      runengine.dev/run: "1"
    name: runengine-6b43c756-dcc1-479c-a15c-8fe277a961ab-1-4f2964eb537c34367b423bd9
    namespace: stored-namespace
    uid: 59b9ab73-1996-4dce-ae0b-e29ca6ddd97d
  revision: 1
time: "2027-01-01T02:42:00Z"
