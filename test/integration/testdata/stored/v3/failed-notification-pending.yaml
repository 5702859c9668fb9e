engine:
  metadata:
    annotations:
      runengine.dev/origin: work/43688331-8076-43e2-acf5-eed9e8fb3d4c
    creationTimestamp: "2026-12-31T07:33:42Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 43688331-8076-43e2-acf5-eed9e8fb3d4c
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
      finishTime: "2026-12-31T07:33:43Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: 'The runner in pod work-cb7f35fd-1-1 exited with code 3. Last output:
        no such table'
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      output: no such table
      podName: work-cb7f35fd-1-1
      podUID: 1abd923c-4477-4740-a41f-737f5dad2f85
      reason: RunnerFailed
      startTime: "2026-12-31T07:33:43Z"
    conditions:
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: RunnerFailed
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: 'The runner in pod work-cb7f35fd-1-1 exited with code 3. Last output:
        no such table.'
      observedGeneration: 1
      reason: RunnerFailed
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: RunnerFailed
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: 'The runner in pod work-cb7f35fd-1-1 exited with code 3. Last output:
        no such table.'
      observedGeneration: 1
      reason: RunnerFailed
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: 'The runner in pod work-cb7f35fd-1-1 exited with code 3. Last output:
        no such table.'
      observedGeneration: 1
      reason: RunnerFailed
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:33:43Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 3
    finishTime: "2026-12-31T07:33:43Z"
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    mayHaveStarted: true
    message: 'The runner in pod work-cb7f35fd-1-1 exited with code 3. Last output:
      no such table.'
    notify:
      pending:
      - exitCode: 3
        id: 6204e21e100b3ede0e0f7041
        message: 'The runner in pod work-cb7f35fd-1-1 exited with code 3. Last output:
          no such table.'
        occasion: Failed
        reason: RunnerFailed
        run: 1
        time: "2026-12-31T07:33:43Z"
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
    podName: work-cb7f35fd-1-1
    pods:
    - message: 'container runner exited with code 3: no such table'
      name: work-cb7f35fd-1-1
      node: node-a
      reason: Error
      role: runner
      since: "2026-12-31T07:33:43Z"
      state: Error
    reason: RunnerFailed
    record:
      name: work-cb7f35fd-1
      requestedWith: integration.test
      state: Sealed
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=43688331-8076-43e2-acf5-eed9e8fb3d4c
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T07:33:42Z"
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
      runengine.dev/engine-uid: 43688331-8076-43e2-acf5-eed9e8fb3d4c
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-cb7f35fd-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 43688331-8076-43e2-acf5-eed9e8fb3d4c
    uid: 1abd923c-4477-4740-a41f-737f5dad2f85
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=43688331-8076-43e2-acf5-eed9e8fb3d4c
      - name: RUNENGINE_UID
        value: 43688331-8076-43e2-acf5-eed9e8fb3d4c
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
        name: kube-api-access-wjg2c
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
    - name: kube-api-access-wjg2c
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
      lastTransitionTime: "2026-12-31T07:33:43Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:43Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:43Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:43Z"
      reason: PodFailed
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T07:33:43Z"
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
          finishedAt: "2026-12-31T07:33:43Z"
          message: no such table
          reason: Error
          startedAt: "2026-12-31T07:33:43Z"
    observedGeneration: 1
    phase: Failed
    qosClass: BestEffort
    startTime: "2026-12-31T07:33:43Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWTU4yTzM2TUvRNdQ11C8qzctLLeICBAAA///o5mC/GQAAAA==
    main: true
    pod: work-cb7f35fd-1-1
    role: runner
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T07:33:43Z","expires":"2027-01-30T07:33:43Z","sealed":true,"failed":true,"bytes":1318,"contentBytes":68}'
    creationTimestamp: "2026-12-31T07:33:43Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 43688331-8076-43e2-acf5-eed9e8fb3d4c
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-cb7f35fd-1
    namespace: stored-namespace
    uid: dbd38fa1-b59e-42aa-ad40-96a4625c8d59
  sealed: true
  spec:
    digest: f5e098170852b199fa83d62a
    engine: work
    engineCreationTime: "2026-12-31T07:33:42Z"
    engineUID: 43688331-8076-43e2-acf5-eed9e8fb3d4c
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 3
      finishTime: "2026-12-31T07:33:43Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: 'The runner in pod work-cb7f35fd-1-1 exited with code 3. Last output:
        no such table'
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:33:43Z"
      output: no such table
      podName: work-cb7f35fd-1-1
      podUID: 1abd923c-4477-4740-a41f-737f5dad2f85
      reason: RunnerFailed
      startTime: "2026-12-31T07:33:43Z"
    exitCode: 3
    finishTime: "2026-12-31T07:33:43Z"
    message: 'The runner in pod work-cb7f35fd-1-1 exited with code 3. Last output:
      no such table.'
    phase: Failed
    reason: RunnerFailed
    startTime: "2026-12-31T07:33:42Z"
time: "2026-12-31T07:33:43Z"
