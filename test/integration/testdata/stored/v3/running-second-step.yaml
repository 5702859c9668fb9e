engine:
  metadata:
    annotations:
      runengine.dev/origin: work/00572549-ccd8-44e3-94c6-8a8153736edb
    creationTimestamp: "2026-12-31T11:09:10Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 00572549-ccd8-44e3-94c6-8a8153736edb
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
    runID: v1
    steps:
    - args:
      - backup
      name: backup
    - args:
      - migrate
      name: migrate
    - args:
      - verify
      name: verify
    template:
      metadata: {}
      spec:
        containers:
        - image: registry.invalid/work:1
          name: runner
          resources: {}
  status:
    attempt: 2
    attempts:
    - exitCode: 0
      finishTime: "2026-12-31T11:09:11Z"
      finishedWork: container runner in pod work-94b148d3-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: Step backup has passed. The runner in pod work-94b148d3-1-1 exited
        0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T11:09:11Z"
      output: |
        runengine: output FILE=a.sql
      podName: work-94b148d3-1-1
      podUID: 2275af23-f1d1-4a89-8416-b6d6218e8a6f
      reason: StepPassed
      startTime: "2026-12-31T11:09:11Z"
      step: backup
    - image: registry.invalid/work:1
      mayHaveStarted: true
      node: node-a
      number: 2
      podName: work-94b148d3-1-2
      podUID: 0fc93954-1759-4202-b3a2-acbd7f777588
      startTime: "2026-12-31T11:09:11Z"
      step: migrate
    conditions:
    - lastTransitionTime: "2026-12-31T11:09:10Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T11:09:10Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T11:09:10Z"
      message: The runner is running in pod work-94b148d3-1-2 on node node-a. This
        is step migrate, 2 of 3.
      observedGeneration: 1
      reason: RunnerStarted
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T11:09:10Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T11:09:10Z"
      message: ""
      observedGeneration: 1
      reason: RunnerStarted
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T11:09:10Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T11:09:10Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: 3fced4ae5fd9a73e692565d4
      run: 1eecee55bb4c5c7e5715b691
      saved: 1eecee55bb4c5c7e5715b691
      saving: true
      steps:
      - name: backup
      - name: migrate
      - name: verify
      work: 1eecee55bb4c5c7e5715b691
    mayHaveStarted: true
    message: The runner is running in pod work-94b148d3-1-2 on node node-a. This is
      step migrate, 2 of 3.
    messageParts:
      notes:
      - This is step migrate, 2 of 3.
      text: The runner is running in pod work-94b148d3-1-2 on node node-a.
    observedGeneration: 1
    observedState: active
    once:
      caughtUp: true
      marker: work-db196284b0df089c1488
    outputs:
      FILE: a.sql
    phase: Running
    podName: work-94b148d3-1-2
    pods:
    - name: work-94b148d3-1-2
      node: node-a
      role: runner
      since: "2026-12-31T11:09:11Z"
      state: Running
    reason: RunnerStarted
    record:
      name: work-94b148d3-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    run: 1
    runID: v1
    selector: runengine.dev/engine-uid=00572549-ccd8-44e3-94c6-8a8153736edb
    settings:
      mode: Graceful
      once: true
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T11:09:10Z"
    step: migrate
    steps:
    - attempts: 1
      finishTime: "2026-12-31T11:09:11Z"
      launchTime: "2026-12-31T11:09:11Z"
      name: backup
      outputs:
        FILE: a.sql
      startTime: "2026-12-31T11:09:11Z"
      state: Passed
    - attempts: 1
      launchTime: "2026-12-31T11:09:11Z"
      name: migrate
      startTime: "2026-12-31T11:09:11Z"
      state: Running
    - name: verify
      state: Waiting
markers:
- apiVersion: runengine.dev/v1alpha1
  engine: work
  engineUID: 00572549-ccd8-44e3-94c6-8a8153736edb
  kind: RunMarker
  metadata:
    creationTimestamp: "2026-12-31T11:09:11Z"
    generation: 2
    labels:
      runengine.dev/engine: work
    name: work-db196284b0df089c1488
    namespace: stored-namespace
    uid: 2ac62c77-bf67-4577-b492-d5fc63b7e0de
  run: 1
  runID: v1
  series: work
  startTime: "2026-12-31T11:09:10Z"
  steps:
    all:
    - attempts: 1
      finishTime: "2026-12-31T11:09:11Z"
      launchTime: "2026-12-31T11:09:11Z"
      name: backup
      outputs:
        FILE: a.sql
      startTime: "2026-12-31T11:09:11Z"
      state: Passed
    - attempts: 1
      name: migrate
      state: Waiting
    - name: verify
      state: Waiting
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: 1eecee55bb4c5c7e5715b691
      runengine.dev/log-in-status: ""
      runengine.dev/run-id: v1
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T11:09:11Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 00572549-ccd8-44e3-94c6-8a8153736edb
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/step: backup
      velero.io/exclude-from-backup: "true"
    name: work-94b148d3-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 00572549-ccd8-44e3-94c6-8a8153736edb
    uid: 2275af23-f1d1-4a89-8416-b6d6218e8a6f
  spec:
    containers:
    - args:
      - backup
      env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=00572549-ccd8-44e3-94c6-8a8153736edb
      - name: RUNENGINE_UID
        value: 00572549-ccd8-44e3-94c6-8a8153736edb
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
        value: v1
      - name: RUNENGINE_ATTEMPT
        value: "1"
      - name: RUNENGINE_STEPS
        value: backup,migrate,verify
      - name: RUNENGINE_TARGETS
        value: '[]'
      - name: RUNENGINE_STEP
        value: backup
      image: registry.invalid/work:1
      imagePullPolicy: IfNotPresent
      name: runner
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-pz84d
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
    - name: kube-api-access-pz84d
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
      lastTransitionTime: "2026-12-31T11:09:11Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T11:09:11Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T11:09:11Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T11:09:11Z"
      reason: PodCompleted
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T11:09:11Z"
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
          finishedAt: "2026-12-31T11:09:11Z"
          message: |
            runengine: output FILE=a.sql
          reason: Completed
          startedAt: "2026-12-31T11:09:11Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T11:09:11Z"
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: 1eecee55bb4c5c7e5715b691
      runengine.dev/log-in-status: ""
      runengine.dev/run-id: v1
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T11:09:11Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "2"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 00572549-ccd8-44e3-94c6-8a8153736edb
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/step: migrate
      velero.io/exclude-from-backup: "true"
    name: work-94b148d3-1-2
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 00572549-ccd8-44e3-94c6-8a8153736edb
    uid: 0fc93954-1759-4202-b3a2-acbd7f777588
  spec:
    containers:
    - args:
      - migrate
      env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=00572549-ccd8-44e3-94c6-8a8153736edb
      - name: RUNENGINE_UID
        value: 00572549-ccd8-44e3-94c6-8a8153736edb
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
        value: v1
      - name: RUNENGINE_ATTEMPT
        value: "1"
      - name: RUNENGINE_STEPS
        value: backup,migrate,verify
      - name: RUNENGINE_TARGETS
        value: '[]'
      - name: RUNENGINE_STEP
        value: migrate
      - name: RUNENGINE_OUTPUT_FILE
        value: a.sql
      image: registry.invalid/work:1
      imagePullPolicy: IfNotPresent
      name: runner
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-zj4fk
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
    - name: kube-api-access-zj4fk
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
      lastTransitionTime: "2026-12-31T11:09:11Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T11:09:11Z"
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T11:09:11Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T11:09:11Z"
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T11:09:11Z"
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
          startedAt: "2026-12-31T11:09:11Z"
    observedGeneration: 1
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-31T11:09:11Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWtTRJMjSxSDHWNdQ11C8qzctLLeICBAAA//90I+xwGQAAAA==
    main: true
    pod: work-94b148d3-1-1
    role: runner
    step: backup
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T11:09:11Z","expires":"2027-01-30T11:09:11Z","bytes":1971,"contentBytes":68}'
    creationTimestamp: "2026-12-31T11:09:11Z"
    generation: 1
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 00572549-ccd8-44e3-94c6-8a8153736edb
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-94b148d3-1
    namespace: stored-namespace
    uid: 81a7f901-ff2f-4b8f-84b8-ad1eb89603a3
  spec:
    digest: 1eecee55bb4c5c7e5715b691
    engine: work
    engineCreationTime: "2026-12-31T11:09:10Z"
    engineUID: 00572549-ccd8-44e3-94c6-8a8153736edb
    requestedWith: integration.test
    run: 1
    runID: v1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 0
      finishTime: "2026-12-31T11:09:11Z"
      finishedWork: container runner in pod work-94b148d3-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: Step backup has passed. The runner in pod work-94b148d3-1-1 exited
        0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T11:09:11Z"
      output: |
        runengine: output FILE=a.sql
      podName: work-94b148d3-1-1
      podUID: 2275af23-f1d1-4a89-8416-b6d6218e8a6f
      reason: StepPassed
      startTime: "2026-12-31T11:09:11Z"
      step: backup
    exitCode: 0
    message: Step backup has passed. The runner in pod work-94b148d3-1-1 exited 0.
      Saving the run's record.
    outputs:
      FILE: a.sql
    phase: Finalizing
    reason: StepPassed
    startTime: "2026-12-31T11:09:10Z"
    steps:
    - attempts: 1
      finishTime: "2026-12-31T11:09:11Z"
      launchTime: "2026-12-31T11:09:11Z"
      name: backup
      outputs:
        FILE: a.sql
      startTime: "2026-12-31T11:09:11Z"
      state: Passed
    - name: migrate
      state: Waiting
    - name: verify
      state: Waiting
revisions:
- data:
    steps:
    - args:
      - backup
      name: backup
    - args:
      - migrate
      name: migrate
    - args:
      - verify
      name: verify
    template:
      metadata: {}
      spec:
        containers:
        - image: registry.invalid/work:1
          name: runner
          resources: {}
  metadata:
    creationTimestamp: "2026-12-31T11:09:11Z"
    labels:
      runengine.dev/inputs-of: 00572549-ccd8-44e3-94c6-8a8153736edb
      runengine.dev/run: "1"
    name: runengine-00572549-ccd8-44e3-94c6-8a8153736edb-1-1eecee55bb4c5c7e5715b691
    namespace: stored-namespace
    uid: c9849aa9-a3dc-4659-afa0-4088b93152f6
  revision: 1
time: "2026-12-31T11:09:11Z"
