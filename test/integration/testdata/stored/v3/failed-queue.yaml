engine:
  metadata:
    annotations:
      runengine.dev/origin: work/d46b3772-2bfb-4e21-ac4c-1f3476eeeb84
    creationTimestamp: "2026-12-31T07:41:57Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: d46b3772-2bfb-4e21-ac4c-1f3476eeeb84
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
      parallelism: 1
      values:
      - a
      - b
  status:
    attempt: 1
    attempts:
    - exitCode: 1
      finishTime: "2026-12-31T07:41:58Z"
      finishedWork: container runner in pod work-960d8fbf-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: '1 of 2 workers failed: b. Value "b": The runner in pod work-960d8fbf-1-1-w1
        exited with code 1.'
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:41:58Z"
      podName: work-960d8fbf-1-1-w1
      podUID: 4f5ff7b5-248d-435d-acfe-913d7d3a2f98
      reason: RunnerFailed
      startTime: "2026-12-31T07:41:58Z"
      worker: 1
    conditions:
    - lastTransitionTime: "2026-12-31T07:41:58Z"
      message: ""
      observedGeneration: 1
      reason: RunnerFailed
      status: "True"
      type: Finished
    - lastTransitionTime: "2026-12-31T07:41:58Z"
      message: '1 of 2 workers failed: b. Value "b": The runner in pod work-960d8fbf-1-1-w1
        exited with code 1.'
      observedGeneration: 1
      reason: RunnerFailed
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2026-12-31T07:41:58Z"
      message: ""
      observedGeneration: 1
      reason: RunnerFailed
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T07:41:58Z"
      message: '1 of 2 workers failed: b. Value "b": The runner in pod work-960d8fbf-1-1-w1
        exited with code 1.'
      observedGeneration: 1
      reason: RunnerFailed
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-31T07:41:57Z"
      message: '1 of 2 workers failed: b. Value "b": The runner in pod work-960d8fbf-1-1-w1
        exited with code 1.'
      observedGeneration: 1
      reason: RunnerFailed
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T07:41:58Z"
      message: ""
      observedGeneration: 1
      reason: Swept
      status: "True"
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T07:41:57Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    exitCode: 1
    finishTime: "2026-12-31T07:41:58Z"
    inputs:
      emptyFields: none
      engine: eee6fa10448bdad4e9c67cde
      run: 2c19cb73c962294ccba656c9
      saved: 2c19cb73c962294ccba656c9
      saving: true
      workers:
        byValue: true
    mayHaveStarted: true
    message: '1 of 2 workers failed: b. Value "b": The runner in pod work-960d8fbf-1-1-w1
      exited with code 1.'
    observedGeneration: 1
    observedState: active
    phase: Failed
    podName: work-960d8fbf-1-1-w1
    pods:
    - message: container runner exited with code 1
      name: work-960d8fbf-1-1-w1
      node: node-a
      reason: Error
      role: runner
      since: "2026-12-31T07:41:58Z"
      state: Error
    - name: work-960d8fbf-1-1
      node: node-a
      role: runner
      since: "2026-12-31T07:41:58Z"
      state: Succeeded
    queue:
      draining: true
      failed: 1
      failedIndexes: "1"
      failure:
        message: 'Value "b": The runner in pod work-960d8fbf-1-1-w1 exited with code
          1.'
        reason: RunnerFailed
        worker: 1
      onFailure: Drain
      parallelism: 1
      pods: 2
      succeeded: 1
      succeededIndexes: "0"
      total: 2
      values: 207571055a4dc87f9c27edd8
    reason: RunnerFailed
    record:
      name: work-960d8fbf-1
      requestedWith: integration.test
      state: Sealed
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=d46b3772-2bfb-4e21-ac4c-1f3476eeeb84
    settings:
      mode: Graceful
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
      podName: work-960d8fbf-1-1
      podUID: 7d58f42b-30cf-4de1-9ff7-089cedf4a9dd
      reason: RunnerSucceeded
      startTime: "2026-12-31T07:41:58Z"
      state: Ended
      value: a
    - closed: true
      exitCode: 1
      finishTime: "2026-12-31T07:41:58Z"
      index: 1
      mayHaveStarted: true
      message: The runner in pod work-960d8fbf-1-1-w1 exited with code 1.
      node: node-a
      podName: work-960d8fbf-1-1-w1
      podUID: 4f5ff7b5-248d-435d-acfe-913d7d3a2f98
      reason: RunnerFailed
      startTime: "2026-12-31T07:41:58Z"
      state: Ended
      value: b
pods:
- metadata:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
      descheduler.alpha.kubernetes.io/prefer-no-eviction: "true"
      karpenter.sh/do-not-disrupt: "true"
      kubectl.kubernetes.io/default-container: runner
      runengine.dev/engine-name: work
      runengine.dev/inputs: 2c19cb73c962294ccba656c9
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T07:41:57Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: d46b3772-2bfb-4e21-ac4c-1f3476eeeb84
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/worker: "0"
      velero.io/exclude-from-backup: "true"
    name: work-960d8fbf-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: d46b3772-2bfb-4e21-ac4c-1f3476eeeb84
    uid: 7d58f42b-30cf-4de1-9ff7-089cedf4a9dd
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=d46b3772-2bfb-4e21-ac4c-1f3476eeeb84
      - name: RUNENGINE_UID
        value: d46b3772-2bfb-4e21-ac4c-1f3476eeeb84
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
        value: "2"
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
        name: kube-api-access-kx8xr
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
    - name: kube-api-access-kx8xr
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
      runengine.dev/inputs: 2c19cb73c962294ccba656c9
      runengine.dev/log-in-status: ""
      runengine.dev/runner-container: runner
    creationTimestamp: "2026-12-31T07:41:58Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: d46b3772-2bfb-4e21-ac4c-1f3476eeeb84
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/worker: "1"
      velero.io/exclude-from-backup: "true"
    name: work-960d8fbf-1-1-w1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: d46b3772-2bfb-4e21-ac4c-1f3476eeeb84
    uid: 4f5ff7b5-248d-435d-acfe-913d7d3a2f98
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
        value: runengine.dev/engine-uid=d46b3772-2bfb-4e21-ac4c-1f3476eeeb84
      - name: RUNENGINE_UID
        value: d46b3772-2bfb-4e21-ac4c-1f3476eeeb84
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
        value: "2"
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
        name: kube-api-access-qw8xv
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
    - name: kube-api-access-qw8xv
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
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWtTQzSLFIS0rTNdQ11C8qzctLLeICBAAA//8gkrQDGQAAAA==
    main: true
    pod: work-960d8fbf-1-1
    role: runner
    worker: 0
  - attempt: 1
    container: runner
    data: H4sIAAAAAAAA/yrPL8rWtTQzSLFIS0rTNdQ11C031C8qzctLLeICBAAA//9W90eRHAAAAA==
    failed: true
    main: true
    pod: work-960d8fbf-1-1-w1
    role: runner
    worker: 1
  metadata:
    annotations:
      runengine.dev/pruning: '{"keep":10,"written":"2026-12-31T07:41:58Z","expires":"2027-01-30T07:41:58Z","sealed":true,"failed":true,"bytes":2848,"contentBytes":140}'
    creationTimestamp: "2026-12-31T07:41:58Z"
    generation: 2
    labels:
      runengine.dev/engine: work
      runengine.dev/record-of: d46b3772-2bfb-4e21-ac4c-1f3476eeeb84
      runengine.dev/run: "1"
      runengine.dev/series: work
    name: work-960d8fbf-1
    namespace: stored-namespace
    uid: d3b56b70-0ad1-4b13-abd6-af79ccdc4b63
  sealed: true
  spec:
    digest: 2c19cb73c962294ccba656c9
    engine: work
    engineCreationTime: "2026-12-31T07:41:57Z"
    engineUID: d46b3772-2bfb-4e21-ac4c-1f3476eeeb84
    requestedWith: integration.test
    run: 1
    series: work
    trigger: Creation
  status:
    attempts:
    - exitCode: 1
      finishTime: "2026-12-31T07:41:58Z"
      finishedWork: container runner in pod work-960d8fbf-1-1
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: '1 of 2 workers failed: b. Value "b": The runner in pod work-960d8fbf-1-1-w1
        exited with code 1.'
      node: node-a
      number: 1
      outcomeTime: "2026-12-31T07:41:58Z"
      podName: work-960d8fbf-1-1-w1
      podUID: 4f5ff7b5-248d-435d-acfe-913d7d3a2f98
      reason: RunnerFailed
      startTime: "2026-12-31T07:41:58Z"
      worker: 1
    exitCode: 1
    finishTime: "2026-12-31T07:41:58Z"
    message: '1 of 2 workers failed: b. Value "b": The runner in pod work-960d8fbf-1-1-w1
      exited with code 1.'
    phase: Failed
    queue:
      draining: true
      failed: 1
      failedIndexes: "1"
      failure:
        message: 'Value "b": The runner in pod work-960d8fbf-1-1-w1 exited with code
          1.'
        reason: RunnerFailed
        worker: 1
      onFailure: Drain
      parallelism: 1
      pods: 2
      succeeded: 1
      succeededIndexes: "0"
      total: 2
      values: 207571055a4dc87f9c27edd8
    reason: RunnerFailed
    startTime: "2026-12-31T07:41:57Z"
    workers:
    - closed: true
      exitCode: 0
      finishTime: "2026-12-31T07:41:58Z"
      index: 0
      mayHaveStarted: true
      node: node-a
      podName: work-960d8fbf-1-1
      podUID: 7d58f42b-30cf-4de1-9ff7-089cedf4a9dd
      reason: RunnerSucceeded
      startTime: "2026-12-31T07:41:58Z"
      state: Ended
      value: a
    - closed: true
      exitCode: 1
      finishTime: "2026-12-31T07:41:58Z"
      index: 1
      mayHaveStarted: true
      message: The runner in pod work-960d8fbf-1-1-w1 exited with code 1.
      node: node-a
      podName: work-960d8fbf-1-1-w1
      podUID: 4f5ff7b5-248d-435d-acfe-913d7d3a2f98
      reason: RunnerFailed
      startTime: "2026-12-31T07:41:58Z"
      state: Ended
      value: b
revisions:
- data:
    values:
    - a
    - b
  metadata:
    creationTimestamp: "2026-12-31T07:41:57Z"
    labels:
      runengine.dev/run: "1"
      runengine.dev/values-of: d46b3772-2bfb-4e21-ac4c-1f3476eeeb84
    name: runengine-d46b3772-2bfb-4e21-ac4c-1f3476eeeb84-1-values-207571055a4dc87f9c27edd8
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      kind: RunEngine
      name: work
      uid: d46b3772-2bfb-4e21-ac4c-1f3476eeeb84
    uid: 8d1421c7-7481-49aa-bb82-09d9a7bf726f
  revision: 1
time: "2026-12-31T07:41:58Z"
