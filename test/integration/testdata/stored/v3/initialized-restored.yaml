engine:
  metadata:
    annotations:
      runengine.dev/origin: work/b10065ab-5231-4371-8c0f-d898fdfe0256
    creationTimestamp: "2026-12-31T02:41:18Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 1
    name: work
    namespace: stored-namespace
    uid: b10065ab-5231-4371-8c0f-d898fdfe0256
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
  status:
    attempt: 1
    attempts:
    - number: 1
    conditions:
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: ""
      observedGeneration: 1
      reason: Restored
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: ""
      observedGeneration: 1
      reason: Restored
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: ""
      observedGeneration: 1
      reason: Restored
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: 'The engine is a restored copy, whose work may have been done already.
        Check that. To run it, set engineState to restart. If it is done: kubectl
        runengine acknowledge work -n stored-namespace --done'
      observedGeneration: 1
      reason: Restored
      status: "True"
      type: Stalled
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: 'The engine is a restored copy, whose work may have been done already.
        Check that. To run it, set engineState to restart. If it is done: kubectl
        runengine acknowledge work -n stored-namespace --done'
      observedGeneration: 1
      reason: Restored
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: ""
      observedGeneration: 1
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-31T02:41:18Z"
      message: ""
      observedGeneration: 1
      reason: InputsMatch
      status: "True"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
    message: 'The engine is a restored copy, whose work may have been done already.
      Check that. To run it, set engineState to restart. If it is done: kubectl runengine
      acknowledge work -n stored-namespace --done'
    observedGeneration: 1
    observedState: active
    phase: Initialized
    reason: Restored
    restored: true
    run: 1
    selector: runengine.dev/engine-uid=b10065ab-5231-4371-8c0f-d898fdfe0256
    settings:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    startTime: "2026-12-31T02:41:18Z"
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
    creationTimestamp: "2026-12-31T02:41:18Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 87514666-18e0-4e8a-b04b-ad387f7ef8ff
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-cb18404b-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 87514666-18e0-4e8a-b04b-ad387f7ef8ff
    uid: a8d862a3-7321-4446-857a-01a7ea2fb63f
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=87514666-18e0-4e8a-b04b-ad387f7ef8ff
      - name: RUNENGINE_UID
        value: 87514666-18e0-4e8a-b04b-ad387f7ef8ff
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
        name: kube-api-access-nwht4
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
    - name: kube-api-access-nwht4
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
      lastTransitionTime: "2026-12-31T02:41:18Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T02:41:18Z"
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T02:41:18Z"
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T02:41:18Z"
      reason: PodCompleted
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T02:41:18Z"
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
          finishedAt: "2026-12-31T02:41:18Z"
          reason: Completed
          startedAt: "2026-12-31T02:41:18Z"
    observedGeneration: 1
    phase: Succeeded
    qosClass: BestEffort
    startTime: "2026-12-31T02:41:18Z"
time: "2026-12-31T02:41:21Z"
