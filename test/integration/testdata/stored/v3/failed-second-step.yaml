engine:
  metadata:
    annotations:
      runengine.dev/origin: work/18a39f0b-43a1-4366-a2bc-5f0edebe69cd
    creationTimestamp: "2026-12-31T11:09:10Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 18a39f0b-43a1-4366-a2bc-5f0edebe69cd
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
    - args:
      - backup
      name: backup
    - args:
      - migrate
      name: migrate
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
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: Step backup has passed. The runner in pod work-148cee47-1-1 exited
        0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T11:09:11Z"
      output: |
        runengine: output FILE=a.sql
      podName: work-148cee47-1-1
      podUID: 86522624-7a6f-413e-b96e-6a2299e116c6
      reason: StepPassed
      startTime: "2026-12-31T11:09:11Z"
      step: backup
    - exitCode: 1
      finishTime: "2026-12-31T11:09:11Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: 'In step migrate: The runner in pod work-148cee47-1-2 exited with code
        1.'
      node: node-a
      number: 2
      outcomeTime: "2026-12-31T11:09:11Z"
      podName: work-148cee47-1-2
      podUID: 19fe5ee6-af2f-4693-ab9d-4db8ba66c8e6
      reason: RunnerFailed
      startTime: "2026-12-31T11:09:11Z"
      step: migrate
    conditions:
    - lastTransitionTime: "2026-12-31T11:09:11Z"
      message: ""
      observedGeneration: 1
      reason: RunnerFailed
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T11:09:11Z"
      message: 'In step migrate: The runner in pod work-148cee47-1-2 exited with code
        1.'
      observedGeneration: 1
      reason: RunnerFailed
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T11:09:11Z"
      message: ""
      observedGeneration: 1
      reason: RunnerFailed
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T11:09:11Z"
      message: 'In step migrate: The runner in pod work-148cee47-1-2 exited with code
        1.'
      observedGeneration: 1
      reason: RunnerFailed
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-31T11:09:10Z"
      message: 'In step migrate: The runner in pod work-148cee47-1-2 exited with code
        1.'
      observedGeneration: 1
      reason: RunnerFailed
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T11:09:11Z"
      message: ""
      observedGeneration: 1
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T11:09:10Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 1
    finishTime: "2026-12-31T11:09:11Z"
    inputs:
      emptyFields: none
      engine: 9307c80b8bc3586413317f72
      run: 417ddcbb9d5eeaae6b71cee9
      saved: 417ddcbb9d5eeaae6b71cee9
      saving: true
      steps:
      - name: backup
      - name: migrate
    mayHaveStarted: true
    message: 'In step migrate: The runner in pod work-148cee47-1-2 exited with code
      1.'
    observedGeneration: 1
    observedState: active
    outputs:
      FILE: a.sql
    phase: Failed
    podName: work-148cee47-1-2
    pods:
    - message: container runner exited with code 1
      name: work-148cee47-1-2
      node: node-a
      reason: Error
      role: runner
      since: "2026-12-31T11:09:11Z"
      state: Error
    reason: RunnerFailed
    record:
      name: work-148cee47-1
      requestedWith: integration.test
      state: Sealed
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=18a39f0b-43a1-4366-a2bc-5f0edebe69cd
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T11:09:10Z"
    step: migrate
    steps:
    - attempts: 1
      finishTime: "2026-12-31T11:09:11Z"
      launchTime: "2026-12-31T11:09:10Z"
      name: backup
      outputs:
        FILE: a.sql
      startTime: "2026-12-31T11:09:11Z"
      state: Passed
    - attempts: 1
      finishTime: "2026-12-31T11:09:11Z"
      launchTime: "2026-12-31T11:09:11Z"
      message: The runner in pod work-148cee47-1-2 exited with code 1.
      name: migrate
      startTime: "2026-12-31T11:09:11Z"
      state: Failed
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: 417ddcbb9d5eeaae6b71cee9
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T11:09:11Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 18a39f0b-43a1-4366-a2bc-5f0edebe69cd
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/step: backup
      velero.io/exclude-from-backup: "true"
    name: work-148cee47-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 18a39f0b-43a1-4366-a2bc-5f0edebe69cd
    uid: 86522624-7a6f-413e-b96e-6a2299e116c6
  spec:
    containers:
    - args:
      - backup
      env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=18a39f0b-43a1-4366-a2bc-5f0edebe69cd
      - name: RUNENGINE_UID
        value: 18a39f0b-43a1-4366-a2bc-5f0edebe69cd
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
        value: backup,migrate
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
        name: kube-api-access-x8z44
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
    - name: kube-api-access-x8z44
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
      runengine.dev/inputs: 417ddcbb9d5eeaae6b71cee9
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T11:09:11Z"
    generation: 1
    labels:
      runengine.dev/attempt: "2"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 18a39f0b-43a1-4366-a2bc-5f0edebe69cd
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/step: migrate
      velero.io/exclude-from-backup: "true"
    name: work-148cee47-1-2
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 18a39f0b-43a1-4366-a2bc-5f0edebe69cd
    uid: 19fe5ee6-af2f-4693-ab9d-4db8ba66c8e6
  spec:
    containers:
    - args:
      - migrate
      env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=18a39f0b-43a1-4366-a2bc-5f0edebe69cd
      - name: RUNENGINE_UID
        value: 18a39f0b-43a1-4366-a2bc-5f0edebe69cd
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
        value: backup,migrate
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
        name: kube-api-access-mb8rj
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
    - name: kube-api-access-mb8rj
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
      reason: PodFailed
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T11:09:11Z"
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
          finishedAt: "2026-12-31T11:09:11Z"
          reason: Error
          startedAt: "2026-12-31T11:09:11Z"
    observedGeneration: 1
    phase: Failed
    qosClass: BestEffort
    startTime: "2026-12-31T11:09:11Z"
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNTSxSE5NNTHXNdQ11C8qzctLLeICBAAA//+/HqMGGQAAAA==
    main: true
    pod: work-148cee47-1-1
    role: runner
    step: backup
  - attempt: 2
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWNTSxSE5NNTHXNdQ10i8qzctLLeICBAAA//96Ii4/GQAAAA==
    main: true
    pod: work-148cee47-1-2
    role: runner
    step: migrate
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T11:09:11Z","expires":"2027-01-30T11:09:11Z","sealed":true,"failed":true,"bytes":2660,"contentBytes":136}'
    creationTimestamp: "2026-12-31T11:09:11Z"
    generation: 2
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: 18a39f0b-43a1-4366-a2bc-5f0edebe69cd
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-148cee47-1
    namespace: stored-namespace
    uid: 8dd0102c-90f6-4f49-b82e-61d4d2de5081
  sealed: true
  spec:
    digest: 417ddcbb9d5eeaae6b71cee9
    engine: work
    engineCreationTime: "2026-12-31T11:09:10Z"
    engineUID: 18a39f0b-43a1-4366-a2bc-5f0edebe69cd
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 0
      finishTime: "2026-12-31T11:09:11Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: Step backup has passed. The runner in pod work-148cee47-1-1 exited
        0.
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T11:09:11Z"
      output: |
        runengine: output FILE=a.sql
      podName: work-148cee47-1-1
      podUID: 86522624-7a6f-413e-b96e-6a2299e116c6
      reason: StepPassed
      startTime: "2026-12-31T11:09:11Z"
      step: backup
    - exitCode: 1
      finishTime: "2026-12-31T11:09:11Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: 'In step migrate: The runner in pod work-148cee47-1-2 exited with code
        1.'
      node: node-a
      number: 2
      outcomeTime: "2026-12-31T11:09:11Z"
      podName: work-148cee47-1-2
      podUID: 19fe5ee6-af2f-4693-ab9d-4db8ba66c8e6
      reason: RunnerFailed
      startTime: "2026-12-31T11:09:11Z"
      step: migrate
    exitCode: 1
    finishTime: "2026-12-31T11:09:11Z"
    message: 'In step migrate: The runner in pod work-148cee47-1-2 exited with code
      1.'
    outputs:
      FILE: a.sql
    phase: Failed
    reason: RunnerFailed
    startTime: "2026-12-31T11:09:10Z"
    steps:
    - attempts: 1
      finishTime: "2026-12-31T11:09:11Z"
      launchTime: "2026-12-31T11:09:10Z"
      name: backup
      outputs:
        FILE: a.sql
      startTime: "2026-12-31T11:09:11Z"
      state: Passed
    - attempts: 1
      finishTime: "2026-12-31T11:09:11Z"
      launchTime: "2026-12-31T11:09:11Z"
      message: The runner in pod work-148cee47-1-2 exited with code 1.
      name: migrate
      startTime: "2026-12-31T11:09:11Z"
      state: Failed
time: "2026-12-31T11:09:11Z"
