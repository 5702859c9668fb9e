engine:
  metadata:
    annotations:
      runengine.dev/origin: work/eab36ad4-8c7f-4518-bb7f-1485a8484211
    creationTimestamp: "2026-12-31T03:39:08Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: eab36ad4-8c7f-4518-bb7f-1485a8484211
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
      finishTime: "2026-12-31T03:39:12Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: 'The runner in pod work-a5d6fe85-1-1 exited with code 3. Last output:
        no such table'
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:13Z"
      output: no such table
      podName: work-a5d6fe85-1-1
      podUID: 0854e4b0-162d-4edf-bc69-fe29f2d5420e
      reason: RunnerFailed
      startTime: "2026-12-31T03:39:11Z"
    conditions:
    - lastTransitionTime: "2026-12-31T03:39:13Z"
      message: ""
      observedGeneration: 1
      reason: RunnerFailed
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T03:39:13Z"
      message: 'The runner in pod work-a5d6fe85-1-1 exited with code 3. Last output:
        no such table.'
      observedGeneration: 1
      reason: RunnerFailed
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T03:39:13Z"
      message: ""
      observedGeneration: 1
      reason: RunnerFailed
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T03:39:13Z"
      message: 'The runner in pod work-a5d6fe85-1-1 exited with code 3. Last output:
        no such table.'
      observedGeneration: 1
      reason: RunnerFailed
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-31T03:39:12Z"
      message: 'The runner in pod work-a5d6fe85-1-1 exited with code 3. Last output:
        no such table.'
      observedGeneration: 1
      reason: RunnerFailed
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T03:39:13Z"
      message: ""
      observedGeneration: 1
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T03:39:12Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 3
    finishTime: "2026-12-31T03:39:13Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: 'The runner in pod work-a5d6fe85-1-1 exited with code 3. Last output:
      no such table.'
    notify:
      pending:
      - exitCode: 3
        id: 722230251de877005be32eb9
        message: 'The runner in pod work-a5d6fe85-1-1 exited with code 3. Last output:
          no such table.'
        occasion: Failed
        reason: RunnerFailed
        run: 1
        time: "2026-12-31T03:39:13Z"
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
    podName: work-a5d6fe85-1-1
    pods:
    - message: 'container runner exited with code 3: no such table'
      name: work-a5d6fe85-1-1
      node: node-a
      reason: Error
      role: runner
      since: "2026-12-31T03:39:13Z"
      state: Error
    reason: RunnerFailed
    record:
      name: work-a5d6fe85-1
      requestedWith: integration.test
      state: Sealed
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=eab36ad4-8c7f-4518-bb7f-1485a8484211
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T03:39:11Z"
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
    creationTimestamp: "2026-12-31T03:39:11Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: eab36ad4-8c7f-4518-bb7f-1485a8484211
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-a5d6fe85-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: eab36ad4-8c7f-4518-bb7f-1485a8484211
    uid: 0854e4b0-162d-4edf-bc69-fe29f2d5420e
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=eab36ad4-8c7f-4518-bb7f-1485a8484211
      - name: RUNENGINE_UID
        value: eab36ad4-8c7f-4518-bb7f-1485a8484211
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
        name: kube-api-access-hlx89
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
    - name: kube-api-access-hlx89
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
      lastTransitionTime: "2026-12-31T03:39:11Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:13Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:11Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:12Z"
      reason: PodFailed
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T03:39:12Z"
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
          finishedAt: "2026-12-31T03:39:12Z"
          message: no such table
          reason: Error
          startedAt: "2026-12-31T03:39:11Z"
    observedGeneration: 1
    phase: Failed
    qosClass: BestEffort
    startTime: "2026-12-31T03:39:11Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWTTRNMUtLtTDVNdQ11C8qzctLLeICBAAA//83QHBRGQAAAA==
    main: true
    pod: work-a5d6fe85-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T03:39:13Z","expires":"2027-01-30T03:39:13Z","sealed":true,"failed":true,"bytes":1318,"contentBytes":68}'
    creationTimestamp: "2026-12-31T03:39:14Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: eab36ad4-8c7f-4518-bb7f-1485a8484211
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-a5d6fe85-1
    namespace: stored-namespace
    uid: 55ece17a-f695-4223-9e87-2035c9896802
  sealed: true
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T03:39:08Z"
    engineUID: eab36ad4-8c7f-4518-bb7f-1485a8484211
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 3
      finishTime: "2026-12-31T03:39:12Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: 'The runner in pod work-a5d6fe85-1-1 exited with code 3. Last output:
        no such table'
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T03:39:13Z"
      output: no such table
      podName: work-a5d6fe85-1-1
      podUID: 0854e4b0-162d-4edf-bc69-fe29f2d5420e
      reason: RunnerFailed
      startTime: "2026-12-31T03:39:11Z"
    exitCode: 3
    finishTime: "2026-12-31T03:39:13Z"
    message: 'The runner in pod work-a5d6fe85-1-1 exited with code 3. Last output:
      no such table.'
    phase: Failed
    reason: RunnerFailed
    startTime: "2026-12-31T03:39:11Z"
time: "2026-12-31T03:39:15Z"
