engine:
  metadata:
    creationTimestamp: "2027-01-01T02:36:54Z"
    generation: 1
    name: work
    namespace: stored-namespace
    uid: 5eed9077-1eb6-466d-8802-23e77ae3424e
  spec:
    cleanup:
      mode: Graceful
      policy: Retain
      stuckAfterSeconds: 180
    degradedAfterSeconds: 300
    engineState: stop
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
    message: Waiting for the manager's first report.
    observedGeneration: -1
    phase: Initialized
    reason: Accepted
    run: 0
jobs:
- metadata:
    annotations:
      runengine.dev/origin: paused/dfc6d0ce-159e-437b-981e-a845b7ce6511
      runengine.dev/progress: '{"uid":"dfc6d0ce-159e-437b-981e-a845b7ce6511","steps":{"all":[{"name":"backup","state":"Passed","attempts":1,"launchTime":"2027-01-01T02:36:53Z","startTime":"2027-01-01T02:36:53Z","finishTime":"2027-01-01T02:36:53Z","outputs":{"FILE":"a.sql"}},{"name":"migrate","state":"Aborted","attempts":1,"launchTime":"2027-01-01T02:36:53Z","finishTime":"2027-01-01T02:36:53Z"}]}}'
      runengine.dev/spec: 'steps: [{name: backup, command: [dump]}, {name: migrate,
        command: [migrate]}]'
    creationTimestamp: "2027-01-01T02:36:52Z"
    generation: 2
    labels:
      batch.kubernetes.io/controller-uid: dfc6d0ce-159e-437b-981e-a845b7ce6511
      batch.kubernetes.io/job-name: paused
      controller-uid: dfc6d0ce-159e-437b-981e-a845b7ce6511
      job-name: paused
    name: paused
    namespace: stored-namespace
    uid: dfc6d0ce-159e-437b-981e-a845b7ce6511
  spec:
    backoffLimit: 0
    completionMode: NonIndexed
    completions: 1
    managedBy: runengine.dev/manager
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: dfc6d0ce-159e-437b-981e-a845b7ce6511
    suspend: true
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: dfc6d0ce-159e-437b-981e-a845b7ce6511
          batch.kubernetes.io/job-name: paused
          controller-uid: dfc6d0ce-159e-437b-981e-a845b7ce6511
          job-name: paused
      spec:
        containers:
        - image: registry.invalid/work:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastProbeTime: "2027-01-01T02:36:53Z"
      lastTransitionTime: "2027-01-01T02:36:53Z"
      message: The Job is suspended, and nothing of it runs.
      reason: JobSuspended
      status: "True"
      type: Suspended
    ready: 0
    terminating: 0
records:
- apiVersion: runengine.dev/v1alpha1
  kind: RunRecord
  logs:
  - attempt: 1
    container: main
    data: H4sIAAAAAAAA/ypILC1OTdFNS0lJNDYwNdY11DXUz03MzOMCBAAA///O9FaHGQAAAA==
    main: true
    pod: paused-fdda3053-1-1
    role: runner
    step: backup
  metadata:
    annotations:
      runengine.dev/labels: batch.kubernetes.io/controller-uid=dfc6d0ce-159e-437b-981e-a845b7ce6511,batch.kubernetes.io/job-name=paused,controller-uid=dfc6d0ce-159e-437b-981e-a845b7ce6511,job-name=paused
      runengine.dev/pruning: '{"keep":10,"written":"2027-01-01T02:36:53Z","expires":"2027-01-31T02:36:53Z","sealed":true,"bytes":2470,"contentBytes":68}'
    creationTimestamp: "2027-01-01T02:36:53Z"
    generation: 2
    labels:
      runengine.dev/engine: paused
      runengine.dev/record-of: a21a52e5-0352-4e2b-8990-4bebc92e1d7b
      runengine.dev/run: "1"
      runengine.dev/series: paused
    name: paused-fdda3053-1
    namespace: stored-namespace
    uid: f799cb1a-70a7-4a84-a35d-d409aa023aa3
  sealed: true
  spec:
    digest: 7b82299bbfb94d6966965b38
    engine: paused
    engineCreationTime: "2027-01-01T02:36:53Z"
    engineUID: a21a52e5-0352-4e2b-8990-4bebc92e1d7b
    requestedWith: runengine-manager
    run: 1
    series: paused
    trigger: Creation
  status:
    attempts:
    - exitCode: 0
      finishTime: "2027-01-01T02:36:53Z"
      image: registry.invalid/work:1
      mayHaveStarted: true
      message: Step backup has passed. The runner in pod paused-fdda3053-1-1 exited
        0.
      node: node-a
      number: 1
      outcomeTime: "2027-01-01T02:36:53Z"
      output: |
        runengine: output FILE=a.sql
      podName: paused-fdda3053-1-1
      podUID: 1dcbab28-0b3c-40d3-854a-77e63307cda9
      reason: StepPassed
      startTime: "2027-01-01T02:36:53Z"
      step: backup
    - finishTime: "2027-01-01T02:36:53Z"
      image: registry.invalid/work:1
      message: 'In step migrate: A stop was requested.'
      number: 2
      outcomeTime: "2027-01-01T02:36:53Z"
      podName: paused-fdda3053-1-2
      podUID: 01b5f108-9ed6-48ab-b34f-71146d1b6d18
      reason: StopRequested
      step: migrate
    cleanup:
      removed:
        Pod: 2
    finishTime: "2027-01-01T02:36:53Z"
    message: 'In step migrate: A stop was requested.'
    outputs:
      FILE: a.sql
    phase: Stopped
    reason: StopRequested
    startTime: "2027-01-01T02:36:53Z"
    steps:
    - attempts: 1
      finishTime: "2027-01-01T02:36:53Z"
      launchTime: "2027-01-01T02:36:53Z"
      name: backup
      outputs:
        FILE: a.sql
      startTime: "2027-01-01T02:36:53Z"
      state: Passed
    - attempts: 1
      finishTime: "2027-01-01T02:36:53Z"
      launchTime: "2027-01-01T02:36:53Z"
      name: migrate
      state: Aborted
time: "2027-01-01T02:36:54Z"
