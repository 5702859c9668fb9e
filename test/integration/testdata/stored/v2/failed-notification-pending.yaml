engine:
  metadata:
    creationTimestamp: "2026-12-27T13:09:45Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 0dae595c-dcc6-4f76-bf1c-b53bf5fcf94a
  spec:
    cleanup:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    degradedAfterSeconds: 300
    engineState: active
    historyLimit: 5
    notify:
    - to: ops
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
    - exitCode: 3
      finishTime: "2026-12-27T13:09:46Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: 'The runner in pod work-2f3c2bbc-1-1 exited with code 3. Last output:
        no such table'
      node: node-a
      number: 1
      outcomeTime: "2026-12-27T13:09:46Z"
      output: no such table
      podName: work-2f3c2bbc-1-1
      podUID: fc29fd82-a2bb-4f8b-b292-5efbd465b320
      reason: RunnerFailed
      startTime: "2026-12-27T13:09:46Z"
    conditions:
    - lastTransitionTime: "2026-12-27T13:09:46Z"
      message: ""
      observedGeneration: 1
      reason: RunnerFailed
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-27T13:09:46Z"
      message: 'The runner in pod work-2f3c2bbc-1-1 exited with code 3. Last output:
        no such table.'
      observedGeneration: 1
      reason: RunnerFailed
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-27T13:09:46Z"
      message: ""
      observedGeneration: 1
      reason: RunnerFailed
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-27T13:09:46Z"
      message: 'The runner in pod work-2f3c2bbc-1-1 exited with code 3. Last output:
        no such table.'
      observedGeneration: 1
      reason: RunnerFailed
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-27T13:09:46Z"
      message: 'The runner in pod work-2f3c2bbc-1-1 exited with code 3. Last output:
        no such table.'
      observedGeneration: 1
      reason: RunnerFailed
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-27T13:09:46Z"
      message: ""
      observedGeneration: 1
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-27T13:09:46Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 3
    finishTime: "2026-12-27T13:09:46Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: 'The runner in pod work-2f3c2bbc-1-1 exited with code 3. Last output:
      no such table.'
    notify:
      pending:
      - exitCode: 3
        id: 083b2bb41de35c1a74233192
        message: 'The runner in pod work-2f3c2bbc-1-1 exited with code 3. Last output:
          no such table.'
        occasion: Failed
        reason: RunnerFailed
        run: 1
        time: "2026-12-27T13:09:46Z"
        to:
        - ops
      problems:
      - message: The sink answered 503 Service Unavailable.
        sink: ops
        state: Retrying
      recoveryDue: true
    observedGeneration: 1
    observedState: active
    phase: Failed
    podName: work-2f3c2bbc-1-1
    pods:
    - message: 'container runner exited with code 3: no such table'
      name: work-2f3c2bbc-1-1
      node: node-a
      reason: Error
      role: runner
      since: "2026-12-27T13:09:46Z"
      state: Error
    reason: RunnerFailed
    run: 1
    selector: runengine.dev/engine-uid=0dae595c-dcc6-4f76-bf1c-b53bf5fcf94a
    startTime: "2026-12-27T13:09:45Z"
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
    creationTimestamp: "2026-12-27T13:09:45Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 0dae595c-dcc6-4f76-bf1c-b53bf5fcf94a
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-2f3c2bbc-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 0dae595c-dcc6-4f76-bf1c-b53bf5fcf94a
    uid: fc29fd82-a2bb-4f8b-b292-5efbd465b320
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=0dae595c-dcc6-4f76-bf1c-b53bf5fcf94a
      - name: RUNENGINE_UID
        value: 0dae595c-dcc6-4f76-bf1c-b53bf5fcf94a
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
        name: kube-api-access-pjnkq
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
    - name: kube-api-access-pjnkq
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
      lastTransitionTime: "2026-12-27T13:09:46Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T13:09:46Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T13:09:46Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T13:09:46Z"
      reason: PodFailed
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T13:09:46Z"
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
          exitCode: 3
          finishedAt: "2026-12-27T13:09:46Z"
          message: no such table
          reason: Error
          startedAt: "2026-12-27T13:09:46Z"
    observedGeneration: 1
    phase: Failed
    qosClass: BestEffort
    startTime: "2026-12-27T13:09:46Z"
time: "2026-12-27T13:09:46Z"
