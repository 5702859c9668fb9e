engine:
  metadata:
    creationTimestamp: "2026-12-27T10:34:05Z"
    finalizers:
    - runengine.dev/cleanup
    generation: 2
    name: work
    namespace: stored-namespace
    uid: 9c460a43-eb9e-4a98-ad5d-ff97f2d5171e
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
      backoffSeconds: 4
      limit: 1
      maxBackoffSeconds: 300
      startLimit: 3
    template:
      metadata: {}
      spec:
        containers:
        - image: registry.invalid/work:2
          name: runner
          resources: {}
  status:
    attempt: 2
    attempts:
    - exitCode: 1
      finishTime: "2026-12-27T10:34:06Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: The runner in pod work-ea5dc998-1-1 exited with code 1.
      node: node-a
      number: 1
      outcomeTime: "2026-12-27T10:34:06Z"
      podName: work-ea5dc998-1-1
      podUID: d2c9f2ad-e38f-43de-8b81-099223c3328b
      reason: RunnerFailed
      startTime: "2026-12-27T10:34:06Z"
    - number: 2
    conditions:
    - lastTransitionTime: "2026-12-27T10:34:05Z"
      message: ""
      observedGeneration: 2
      reason: BackingOff
      status: "False"
      type: Finished
    - lastTransitionTime: "2026-12-27T10:34:05Z"
      message: ""
      observedGeneration: 2
      reason: BackingOff
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2026-12-27T10:34:05Z"
      message: 'Attempt 2 starts at 2026-12-27T10:34:10Z. Attempt 1 ended as RunnerFailed:
        The runner in pod work-ea5dc998-1-1 exited with code 1.'
      observedGeneration: 2
      reason: BackingOff
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2026-12-27T10:34:05Z"
      message: ""
      observedGeneration: 2
      reason: BackingOff
      status: "False"
      type: Stalled
    - lastTransitionTime: "2026-12-27T10:34:05Z"
      message: ""
      observedGeneration: 2
      reason: BackingOff
      status: "False"
      type: Ready
    - lastTransitionTime: "2026-12-27T10:34:05Z"
      message: ""
      observedGeneration: 2
      reason: RunInProgress
      status: Unknown
      type: CleanedUp
    - lastTransitionTime: "2026-12-27T10:34:06Z"
      message: The inputs were edited after run 1 took them. A new run will use the
        present ones.
      observedGeneration: 2
      reason: InputsChanged
      status: "False"
      type: UpToDate
    inputs:
      emptyFields: none
      engine: e2ac4d01182c4d79d2196602
      run: f5e098170852b199fa83d62a
      saved: f5e098170852b199fa83d62a
      saving: true
    mayHaveStarted: true
    message: 'Attempt 2 starts at 2026-12-27T10:34:10Z. Attempt 1 ended as RunnerFailed:
      The runner in pod work-ea5dc998-1-1 exited with code 1.'
    observedGeneration: 2
    observedState: active
    phase: Initialized
    reason: BackingOff
    retries:
      limit: 1
    run: 1
    selector: runengine.dev/engine-uid=9c460a43-eb9e-4a98-ad5d-ff97f2d5171e
    startTime: "2026-12-27T10:34:05Z"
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
    creationTimestamp: "2026-12-27T10:34:06Z"
    generation: 1
    labels:
      runengine.dev/attempt: "1"
      runengine.dev/engine: work
      runengine.dev/engine-uid: 9c460a43-eb9e-4a98-ad5d-ff97f2d5171e
      runengine.dev/role: runner
      runengine.dev/run: "1"
      velero.io/exclude-from-backup: "true"
    name: work-ea5dc998-1-1
    namespace: stored-namespace
    ownerReferences:
    - apiVersion: runengine.dev/v1alpha1
      controller: true
      kind: RunEngine
      name: work
      uid: 9c460a43-eb9e-4a98-ad5d-ff97f2d5171e
    uid: d2c9f2ad-e38f-43de-8b81-099223c3328b
  spec:
    containers:
    - env:
      - name: RUNENGINE_LABEL
        value: runengine.dev/engine-uid=9c460a43-eb9e-4a98-ad5d-ff97f2d5171e
      - name: RUNENGINE_UID
        value: 9c460a43-eb9e-4a98-ad5d-ff97f2d5171e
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
        name: kube-api-access-zpm7x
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
    - name: kube-api-access-zpm7x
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
      reason: PodFailed
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-27T10:34:06Z"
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
          finishedAt: "2026-12-27T10:34:06Z"
          reason: Error
          startedAt: "2026-12-27T10:34:06Z"
    observedGeneration: 1
    phase: Failed
    qosClass: BestEffort
    startTime: "2026-12-27T10:34:06Z"
revisions:
- data:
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
      runengine.dev/inputs-of: 9c460a43-eb9e-4a98-ad5d-ff97f2d5171e
      runengine.dev/run: "1"
    name: runengine-9c460a43-eb9e-4a98-ad5d-ff97f2d5171e-1-f5e098170852b199fa83d62a
    namespace: stored-namespace
    uid: 362ddb9c-2c45-469d-9305-45cefe760072
  revision: 1
time: "2026-12-27T10:34:06Z"
