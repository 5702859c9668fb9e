engine:
  metadata:
    annotations:
      runengine.dev/origin: work/27d370b1-5b99-4cef-9ac1-3af283fb9da4
    creationTimestamp: "2026-12-31T15:38:56Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 27d370b1-5b99-4cef-9ac1-3af283fb9da4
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
    - image: registry.invalid/work:1
      mayHaveStarted: true
      node: node-a
      number: 1
      podName: work-919862db-1-1
      podUID: 88a91ed5-e3c3-4a5c-9fb5-70640cac7b3f
      startTime: "2026-12-31T15:38:57Z"
    conditions:
    - lastTransitionTime: "2026-12-31T15:38:56Z"
      message: ""
      observedGeneration: 1
      reason: Frozen
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T15:38:56Z"
      message: ""
      observedGeneration: 1
      reason: Frozen
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T15:38:56Z"
      message: 'Workers: 1 not started, 1 succeeded. Freeze stored-namespace/incident
        holds the workers that have not started until it is lifted, for the reason
        "INC-7".'
      observedGeneration: 1
      reason: Frozen
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T15:38:56Z"
      message: ""
      observedGeneration: 1
      reason: Frozen
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-31T15:38:56Z"
      message: ""
      observedGeneration: 1
      reason: Frozen
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T15:38:56Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T15:38:56Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    freeze:
      holder:
        name: incident
        namespace: stored-namespace
        reason: INC-7
      since: "2026-12-31T15:38:57Z"
    inputs:
      emptyFields: none
      engine: eee6fa10448bdad4e9c67cde
      run: 2c19cb73c962294ccba656c9
      saved: 2c19cb73c962294ccba656c9
      saving: true
      workers:
        byValue: true
    mayHaveStarted: true
    message: 'Workers: 1 not started, 1 succeeded. Freeze stored-namespace/incident
      holds the workers that have not started until it is lifted, for the reason "INC-7".'
    messageParts:
      notes:
      - Freeze stored-namespace/incident holds the workers that have not started until
        it is lifted, for the reason "INC-7".
      text: 'Workers: 1 not started, 1 succeeded.'
    observedGeneration: 1
    observedState: active
    phase: Running
    podName: work-919862db-1-1
    queue:
      failed: 0
      onFailure: Drain
      parallelism: 1
      pods: 1
      succeeded: 1
      succeededIndexes: "0"
      total: 2
      values: 207571055a4dc87f9c27edd8
    reason: Frozen
    record:
      name: work-919862db-1
      requestedWith: integration.test
      state: Open
      trigger: Creation
    run: 1
    selector: runengine.dev/engine-uid=27d370b1-5b99-4cef-9ac1-3af283fb9da4
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T15:38:56Z"
    workers:
    - closed: true
      exitCode: 0
      finishTime: "2026-12-31T15:38:57Z"
      index: 0
      mayHaveStarted: true
      node: node-a
      podName: work-919862db-1-1
      podUID: 88a91ed5-e3c3-4a5c-9fb5-70640cac7b3f
      reason: RunnerSucceeded
      startTime: "2026-12-31T15:38:57Z"
      state: Ended
      value: a
freezes:
- apiVersion: runengine.dev/v1alpha1
  kind: RunFreeze
  metadata:
    creationTimestamp: "2026-12-31T15:38:57Z"
    generation: 1
    name: incident
    namespace: stored-namespace
    uid: 8e8011d5-0a6a-4add-8fb9-8c5e640de269
  spec:
    reason: INC-7
    selector:
      matchExpressions:
      - key: settling-clock
        operator: DoesNotExist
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
    creationTimestamp: "2026-12-31T15:38:56Z"
    finalizers:
    - runengine.dev/outcome
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 27d370b1-5b99-4cef-9ac1-3af283fb9da4
      runengine.dev/role: runner
      runengine.dev/run: "1"
      runengine.dev/worker: "0"
      velero.io/exclude-from-backup: "true"
    name: work-919862db-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 27d370b1-5b99-4cef-9ac1-3af283fb9da4
    uid: 88a91ed5-e3c3-4a5c-9fb5-70640cac7b3f
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=27d370b1-5b99-4cef-9ac1-3af283fb9da4
      - name: RUNENGINE_UID
        value: 27d370b1-5b99-4cef-9ac1-3af283fb9da4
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
        name: kube-api-access-84p8z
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
    - name: kube-api-access-84p8z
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
      lastTransitionTime: "2026-12-31T15:38:57Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T15:38:57Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T15:38:57Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T15:38:57Z"
      reason: PodCompleted
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T15:38:57Z"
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
          finishedAt: "2026-12-31T15:38:57Z"
          reason: Completed
          startedAt: "2026-12-31T15:38:57Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T15:38:57Z"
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
  metadata:
    creationTimestamp: "2026-12-31T15:38:56Z"
    labels:
      runengine.dev/inputs-of: 27d370b1-5b99-4cef-9ac1-3af283fb9da4
      runengine.dev/run: "1"
    name: runengine-27d370b1-5b99-4cef-9ac1-3af283fb9da4-1-2c19cb73c962294ccba656c9
    namespace: stored-namespace
    uid: 78a92ab0-1b25-444b-a346-2c8dcb90b048
  revision: 1
- data:
    values:
    - a
    - b
  metadata:
    creationTimestamp: "2026-12-31T15:38:56Z"
    labels:
      runengine.dev/run: "1"
      runengine.dev/values-of: 27d370b1-5b99-4cef-9ac1-3af283fb9da4
    name: runengine-27d370b1-5b99-4cef-9ac1-3af283fb9da4-1-values-207571055a4dc87f9c27edd8
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      kind: RunEngine
      name: work
      uid: 27d370b1-5b99-4cef-9ac1-3af283fb9da4
    uid: a143e8a2-43b1-48c9-922b-92848c29b11a
  revision: 1
time: "2026-12-31T15:38:57Z"
