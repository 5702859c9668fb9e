---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: runrecords.runengine.dev
spec:
  group: runengine.dev
  names:
    kind: RunRecord
    listKind: RunRecordList
    plural: runrecords
    shortNames:
    - rr
    singular: runrecord
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.engine
      name: Engine
      type: string
    - jsonPath: .spec.run
      name: Run
      type: integer
    - jsonPath: .spec.trigger
      name: Trigger
      type: string
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.reason
      name: Reason
      type: string
    - jsonPath: .status.finishTime
      name: Ended
      type: date
    - jsonPath: .spec.runID
      name: ID
      priority: 1
      type: string
    - jsonPath: .spec.requestedWith
      name: With
      priority: 1
      type: string
    - jsonPath: .spec.series
      name: Series
      priority: 1
      type: string
    - jsonPath: .status.startTime
      name: Began
      priority: 1
      type: string
    - jsonPath: .spec.requestedBy
      name: By
      priority: 1
      type: string
    - jsonPath: .spec.request
      name: Request
      priority: 1
      type: string
    - jsonPath: .spec.parameters
      name: Values
      priority: 1
      type: string
    - jsonPath: .status.leftBehind
      name: Left
      priority: 1
      type: string
    - jsonPath: .status.message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          RunRecord is what is kept of one run: how it went, its logs and its files. Only the
          manager writes one. It has no owner, so it outlives its engine.
        properties:
          acknowledgement:
            description: acknowledgement is set once a person has acknowledged the
              run, which may be after the seal.
            properties:
              done:
                description: done is true if the person has said that the runID's
                  work is done.
                type: boolean
              time:
                description: time is when the manager took it.
                format: date-time
                type: string
            required:
            - time
            type: object
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          files:
            description: files are those that the last runner left in spec.files.path,
              as far as they fit.
            properties:
              attempt:
                description: attempt is the one whose runner left them.
                format: int32
                type: integer
              data:
                description: data is a tar archive, compressed with gzip.
                maxLength: 786432
                type: string
              problem:
                description: problem says what is missing, and why.
                maxLength: 512
                type: string
              retry:
                description: retry tells that worker's pods apart.
                format: int32
                type: integer
              step:
                description: step is that attempt's, if steps have pods of their own.
                type: string
              worker:
                description: worker is that runner's index, for spec.workers.
                format: int32
                type: integer
            type: object
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          logs:
            description: logs has up to 256 logs of the runner and teardown pods,
              and of spawned pods that failed.
            items:
              description: RecordedLog is one container's log.
              properties:
                attempt:
                  description: attempt is the one that the pod belongs to.
                  format: int32
                  type: integer
                container:
                  description: container is the container's name. It is empty if the
                    pod was gone before any log was read.
                  maxLength: 63
                  type: string
                data:
                  description: data is the log, compressed with gzip. Where its middle
                    is missing, a line says so.
                  maxLength: 786432
                  type: string
                failed:
                  description: failed is true for a worker's pod that has. Its logs
                    get their room first.
                  type: boolean
                gap:
                  description: gap is set if the log's middle is missing.
                  properties:
                    atLeast:
                      description: atLeast is true if more are missing, as when the
                        node has rotated the log.
                      type: boolean
                    bytes:
                      description: bytes is how many are known to be missing.
                      format: int64
                      type: integer
                    offset:
                      description: offset is how many bytes come before it.
                      format: int32
                      type: integer
                  type: object
                image:
                  description: image is the container's.
                  maxLength: 256
                  type: string
                imageID:
                  description: imageID is what that resolved to on the node.
                  maxLength: 256
                  type: string
                main:
                  description: main is true for the runner container of a runner or
                    teardown pod.
                  type: boolean
                pod:
                  description: pod is the pod's name.
                  maxLength: 253
                  type: string
                problem:
                  description: problem says why the log could not be read to its end.
                  maxLength: 512
                  type: string
                role:
                  description: role is "runner", "teardown" or "spawned".
                  maxLength: 16
                  type: string
                step:
                  description: step is the one that a runner pod was for, if steps
                    have pods of their own.
                  type: string
                worker:
                  description: worker is the index of a runner pod, for spec.workers.
                  format: int32
                  type: integer
              required:
              - pod
              - role
              type: object
            maxItems: 256
            type: array
            x-kubernetes-list-type: atomic
          metadata:
            type: object
          pruned:
            description: pruned is true if the logs and files were dropped to keep
              the manager's budget.
            type: boolean
          sealed:
            description: sealed is true once the run is over. From then on nothing
              changes, except by pruning or an acknowledgement.
            type: boolean
          spec:
            description: spec says which run this is, and what asked for it.
            properties:
              digest:
                description: digest identifies the run's inputs.
                type: string
              engine:
                description: engine is the engine's name.
                type: string
              engineCreationTime:
                description: engineCreationTime orders those.
                format: date-time
                type: string
              engineUID:
                description: engineUID tells that engine from others that have had
                  its name.
                type: string
              parameters:
                additionalProperties:
                  type: string
                description: parameters has the run's values.
                type: object
              request:
                description: request says who asked for the run, who approved it,
                  and why.
                properties:
                  approvals:
                    description: approvals are the ones that let it run.
                    items:
                      description: Answer is who has approved or rejected a request,
                        and why.
                      properties:
                        by:
                          description: by is the approver's user name.
                          maxLength: 256
                          minLength: 1
                          type: string
                        comment:
                          description: comment says why.
                          maxLength: 256
                          type: string
                      required:
                      - by
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  continue:
                    description: continue is true if it has asked the run to skip
                      what has succeeded.
                    type: boolean
                  name:
                    description: name is the request's.
                    type: string
                  reason:
                    description: reason is why.
                    type: string
                  requestedBy:
                    description: requestedBy is who asked.
                    type: string
                  uid:
                    description: uid tells it from later ones of that name.
                    type: string
                required:
                - name
                - uid
                type: object
              requestedBy:
                description: requestedBy is the user who has created or edited the
                  engine to ask for the run, where that is known.
                type: string
              requestedWith:
                description: |-
                  requestedWith is the field manager of the edit that asked, such as kubectl-patch or helm.
                  A client chooses that name itself.
                type: string
              run:
                description: run is the run's number.
                format: int32
                type: integer
              runID:
                description: runID is the spec.runID that the run answered.
                type: string
              scheduledTime:
                description: scheduledTime is the tick that the run answered.
                format: date-time
                type: string
              series:
                description: series is the run's. It is empty for an engine with approval,
                  which shares none.
                type: string
              trigger:
                description: trigger is what asked for the run.
                type: string
            required:
            - engine
            - engineCreationTime
            - engineUID
            - run
            type: object
            x-kubernetes-map-type: atomic
          status:
            description: status says how the run went.
            properties:
              attempts:
                description: attempts lists the run's latest 10 attempts, oldest first.
                items:
                  description: |-
                    Attempt is one runner pod, or one for each worker, and what became of that. Of several
                    workers, it names the pod, exit code and output of the one that decided it.
                  properties:
                    exitCode:
                      description: exitCode is the runner container's, unless a work
                        container failed first.
                      format: int32
                      type: integer
                    finishTime:
                      description: finishTime is when the runner ended. It is set
                        once the whole pod is dead.
                      format: date-time
                      type: string
                    finishedWork:
                      description: finishedWork names a container or a pod whose work
                        may be done, as it exited 0 or was lost.
                      type: string
                    guard:
                      description: guard is the container that ended the attempt,
                        if its reason is GuardTripped.
                      type: string
                    image:
                      description: image is the runner container's image.
                      type: string
                    leftChanges:
                      description: leftChanges is true if a step's pods have ended
                        with a target Changed. The step is then not retried.
                      type: boolean
                    mayHaveStarted:
                      description: |-
                        mayHaveStarted is true once the runner or a work container has started, or
                        cannot be shown not to have.
                      type: boolean
                    message:
                      description: message explains the outcome.
                      type: string
                    node:
                      description: node is where the pod was scheduled.
                      type: string
                    number:
                      description: number counts the run's attempts from 1.
                      format: int32
                      type: integer
                    outcomeTime:
                      description: outcomeTime is when the outcome was fixed.
                      format: date-time
                      type: string
                    output:
                      description: |-
                        output is the runner's termination message. If an init or work container failed
                        first, or a guard tripped, it is that one's.
                      type: string
                    podCheck:
                      description: podCheck is the rule that ended the attempt, if
                        one did.
                      properties:
                        action:
                          description: action is Retry or Fail.
                          enum:
                          - Wait
                          - Retry
                          - Fail
                          type: string
                        name:
                          description: name is the rule's.
                          type: string
                        source:
                          description: source is the rule's.
                          enum:
                          - Waiting
                          - Event
                          - Unschedulable
                          - Silent
                          - Idle
                          type: string
                      required:
                      - action
                      - name
                      - source
                      type: object
                    podName:
                      description: podName is the runner pod, once it has been created.
                      type: string
                    podUID:
                      description: podUID tells the runner pod from any later pod
                        of the same name.
                      type: string
                    reason:
                      description: reason is the attempt's outcome. It is written
                        once.
                      type: string
                    ruling:
                      description: ruling says what follows from its failure, if more
                        than spec.retry has a say.
                      type: string
                    startTime:
                      description: startTime is when the runner container started,
                        or a work container before it.
                      format: date-time
                      type: string
                    startedInit:
                      description: |-
                        startedInit is the last of the template's init containers that was seen to start.
                        Native sidecars do not count.
                      type: string
                    step:
                      description: step is the one that it is for, if steps have pods
                        of their own.
                      type: string
                    unreported:
                      description: unreported is true if a runner was lost before
                        it had reported on the engine's targets.
                      type: boolean
                    worker:
                      description: worker is the index of the worker whose end was
                        the attempt's, if there is one.
                      format: int32
                      type: integer
                  required:
                  - number
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              cleanup:
                description: cleanup is the receipt of the last attempt's cleanup.
                properties:
                  displaced:
                    description: displaced says which finished pods were not kept,
                      and what they stood in the way of.
                    type: string
                  displacedPod:
                    description: displacedPod names that pod, if there was only one.
                    type: string
                  givingUp:
                    description: givingUp is true while a forced sweep removes what
                      it has listed in unconfirmed.
                    type: boolean
                  omitted:
                    description: omitted is how many more objects remain, or are unconfirmed,
                      than are listed.
                    format: int32
                    type: integer
                  remaining:
                    description: remaining lists up to 20 of the objects that the
                      sweep waits for.
                    items:
                      description: Leftover is an object of the run that has not gone.
                      properties:
                        cause:
                          description: 'cause says what holds the object: its node,
                            a finalizer, or a refused call.'
                          type: string
                        kind:
                          description: kind is the object's kind.
                          type: string
                        name:
                          description: name is the object's name, in the engine's
                            namespace.
                          type: string
                        node:
                          description: node is where a pod was scheduled.
                          type: string
                      required:
                      - kind
                      - name
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  removed:
                    additionalProperties:
                      format: int32
                      type: integer
                    description: removed counts the objects that the manager deleted,
                      by kind.
                    type: object
                  startTime:
                    description: startTime is when the present sweep began. It is
                      unset between sweeps.
                    format: date-time
                    type: string
                  stuck:
                    description: stuck is true while the sweep has outlasted spec.cleanup.stuckAfterSeconds.
                    type: boolean
                  unconfirmed:
                    description: |-
                      unconfirmed lists up to 30 of the objects that a forced cleanup gave up on.
                      Their processes may still be running.
                    items:
                      description: Leftover is an object of the run that has not gone.
                      properties:
                        cause:
                          description: 'cause says what holds the object: its node,
                            a finalizer, or a refused call.'
                          type: string
                        kind:
                          description: kind is the object's kind.
                          type: string
                        name:
                          description: name is the object's name, in the engine's
                            namespace.
                          type: string
                        node:
                          description: node is where a pod was scheduled.
                          type: string
                      required:
                      - kind
                      - name
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  unswept:
                    description: unswept lists up to 4 kinds that could not be listed
                      or deleted, and why.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  unsweptKinds:
                    description: unsweptKinds has the names of those kinds.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              exitCode:
                description: exitCode is that of the run's last attempt.
                format: int32
                type: integer
              finishTime:
                description: finishTime is when the run ended.
                format: date-time
                type: string
              leftBehind:
                description: leftBehind says what the cleanup left, if anything.
                type: string
              message:
                description: message explains the outcome.
                type: string
              omittedLogs:
                description: omittedLogs counts the logs for which the record had
                  no room.
                format: int32
                type: integer
              outputs:
                additionalProperties:
                  type: string
                description: outputs are the last attempt's.
                type: object
              phase:
                description: phase is Completed, Failed or Stopped once the record
                  is sealed.
                enum:
                - Initialized
                - Running
                - Finalizing
                - Completed
                - Failed
                - Stopped
                - Idle
                type: string
              queue:
                description: queue is the last attempt's. A list of indexes that is
                  over 16 KiB is left out.
                properties:
                  draining:
                    description: draining is true once no further pod is started.
                    type: boolean
                  failed:
                    description: failed counts those that have failed, and get no
                      retry.
                    format: int32
                    type: integer
                  failedIndexes:
                    description: failedIndexes lists those that have failed.
                    type: string
                  failure:
                    description: failure is the one that fails the run.
                    properties:
                      message:
                        description: message explains that.
                        type: string
                      reason:
                        description: reason is its outcome.
                        type: string
                      worker:
                        description: worker is its index.
                        format: int32
                        type: integer
                    required:
                    - reason
                    - worker
                    type: object
                  firstRetry:
                    description: firstRetry is the retry of a worker's first pod.
                      It rises when the total is lowered, so that no name is used
                      twice.
                    format: int32
                    type: integer
                  long:
                    description: long is true for over 100 workers. Those that succeed
                      then keep neither their pods nor their entries in status.workers.
                    type: boolean
                  onFailure:
                    description: onFailure is spec.workers.onFailure, or its default.
                    enum:
                    - Abort
                    - Drain
                    - Continue
                    type: string
                  parallelism:
                    description: parallelism is how many may run at once.
                    format: int32
                    type: integer
                  pods:
                    description: pods counts those that the workers have been allotted.
                    format: int32
                    type: integer
                  retriesAll:
                    description: retriesAll is true if a retry repeats the whole attempt,
                      and not only the worker that failed.
                    type: boolean
                  skipped:
                    description: skipped is how many of those had succeeded before
                      this run.
                    format: int32
                    type: integer
                  succeeded:
                    description: succeeded counts those that have, in this run or
                      in one that it continues.
                    format: int32
                    type: integer
                  succeededIndexes:
                    description: succeededIndexes lists those that have succeeded.
                    type: string
                  tolerated:
                    description: tolerated is how many may fail.
                    format: int32
                    type: integer
                  total:
                    description: total is how many workers there are. It is 0 until
                      their values have been read.
                    format: int32
                    type: integer
                  unclearIndexes:
                    description: unclearIndexes lists, under once, those that have
                      not succeeded and whose work may yet be done.
                    type: string
                  values:
                    description: values is the digest of the run's list of values,
                      which is kept in a ControllerRevision.
                    type: string
                type: object
              reason:
                description: reason is the run's outcome.
                type: string
              startTime:
                description: startTime is when the run began.
                format: date-time
                type: string
              steps:
                description: steps are the last attempt's, or all that had pods of
                  their own.
                items:
                  description: StepStatus is what is known of a step. Only one with
                    a pod of its own has more than a name, a state and a message.
                  properties:
                    attempts:
                      description: attempts is how many of the run's were for this
                        step.
                      format: int32
                      type: integer
                    finishTime:
                      description: finishTime is when its last runner ended.
                      format: date-time
                      type: string
                    launchTime:
                      description: launchTime is when its first pod was due. Its timeoutSeconds
                        counts from here.
                      format: date-time
                      type: string
                    leftForUndo:
                      description: leftForUndo is true if its tool has ended with
                        a change in place, which the teardown undoes.
                      type: boolean
                    message:
                      description: message is the runner's remark, or else how the
                        step's pod has failed.
                      type: string
                    name:
                      description: name is the step's.
                      type: string
                    outputs:
                      additionalProperties:
                        type: string
                      description: outputs are what later steps get. With workers,
                        each has one line for each worker. All steps together have
                        32 KiB.
                      type: object
                    outputsLost:
                      description: outputsLost is true if they did not fit. No later
                        step then starts.
                      type: boolean
                    passedBefore:
                      description: passedBefore is true if the step has passed in
                        a run that this one continues.
                      type: boolean
                    startTime:
                      description: startTime is when its first runner started.
                      format: date-time
                      type: string
                    state:
                      description: |-
                        state is Waiting, Running, Passed or Failed. At the end, an unfinished step is Skipped
                        if the run completed or never came to its pod, and else Aborted.
                      type: string
                    workers:
                      description: workers is how many it has, if it has any.
                      format: int32
                      type: integer
                    workersDigest:
                      description: workersDigest covers their count and their values.
                      type: string
                  required:
                  - name
                  - state
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              targets:
                description: targets are the last attempt's.
                items:
                  description: TargetStatus is what is known of one object that a
                    run works on.
                  properties:
                    byTool:
                      description: byTool is true if a tool has reported it. The manager
                        sets it.
                      type: boolean
                    data:
                      description: data is what the teardown needs to undo the change.
                      type: string
                    group:
                      description: group is the object's API group.
                      type: string
                    kind:
                      description: kind is the object's.
                      type: string
                    name:
                      description: name is the object's.
                      type: string
                    namespace:
                      description: namespace is the object's. The default is the engine's.
                      type: string
                    state:
                      description: state is Targeted, Changed or Reverted.
                      type: string
                    step:
                      description: step is the one that has reported it, if that has
                        a pod of its own and is no tool. The manager sets it.
                      type: string
                  required:
                  - kind
                  - name
                  - state
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              teardown:
                description: teardown is the last try of the last attempt's teardown.
                properties:
                  exitCode:
                    description: exitCode is the teardown container's.
                    format: int32
                    type: integer
                  finishTime:
                    description: finishTime is when the try ended.
                    format: date-time
                    type: string
                  message:
                    description: message says what the try waits for, or how it ended.
                    type: string
                  output:
                    description: output is its termination message.
                    type: string
                  podName:
                    description: podName is the try's pod, once it has been created.
                    type: string
                  podUID:
                    description: podUID tells that pod from any later pod of the same
                      name.
                    type: string
                  startTime:
                    description: startTime is when the pod was created, or first refused.
                      The timeout counts from here.
                    format: date-time
                    type: string
                  state:
                    description: state is Running, Retrying, Succeeded or Failed.
                    type: string
                  try:
                    description: try counts from 1 to 3, and further while a deletion
                      is held.
                    format: int32
                    type: integer
                required:
                - state
                - try
                type: object
              workers:
                description: workers are the last attempt's. Of over 100, it has those
                  that failed first.
                items:
                  description: WorkerStatus is one worker of an attempt, and what
                    became of its latest pod.
                  properties:
                    closed:
                      description: closed is true once it has its outcome, and its
                        pod is dead or gone.
                      type: boolean
                    exitCode:
                      description: exitCode is its runner's, unless a work container
                        failed first.
                      format: int32
                      type: integer
                    finishTime:
                      description: finishTime is when its runner exited, or else when
                        its pod was found dead.
                      format: date-time
                      type: string
                    index:
                      description: index counts from 0.
                      format: int32
                      type: integer
                    initStarted:
                      description: initStarted is true once one of the template's
                        init containers has.
                      type: boolean
                    mayHaveStarted:
                      description: mayHaveStarted is true once its work has started,
                        or cannot be shown not to have.
                      type: boolean
                    message:
                      description: message is the end of the explanation of a failure.
                      type: string
                    node:
                      description: node is where the pod was scheduled, cut to 64
                        bytes.
                      type: string
                    notReady:
                      description: notReady is true while its runner runs in a pod
                        that is not ready.
                      type: boolean
                    outputs:
                      additionalProperties:
                        type: string
                      description: outputs are those that it has reported, as far
                        as they fit into its equal share of 16 KiB.
                      type: object
                    podName:
                      description: podName is its pod, once that has been created.
                      type: string
                    podUID:
                      description: podUID tells that from any later pod of the same
                        name.
                      type: string
                    reason:
                      description: reason is its outcome, and is written once for
                        each pod. It is Aborted if the attempt ended first.
                      type: string
                    retries:
                      description: retries counts what it has spent of spec.retry's
                        budgets.
                      properties:
                        approved:
                          description: approved is the digest of spec.retry as an
                            approval covers it. With any other, the run has no retries.
                          type: string
                        ignored:
                          description: ignored counts the retries that nothing paid
                            for, because of a ruling.
                          format: int32
                          type: integer
                        limit:
                          description: limit counts the retries that spec.retry.limit
                            paid for.
                          format: int32
                          type: integer
                        startLimit:
                          description: startLimit counts the retries that spec.retry.startLimit
                            paid for.
                          format: int32
                          type: integer
                      type: object
                    retry:
                      description: retry tells its pods apart. It rises with each.
                      format: int32
                      type: integer
                    ruling:
                      description: ruling says what follows from its failure, if more
                        than spec.retry has a say.
                      type: string
                    startTime:
                      description: startTime is when its runner started.
                      format: date-time
                      type: string
                    state:
                      description: state is Pending, Ready, Running, BackingOff or
                        Ended.
                      type: string
                    step:
                      description: step is the first step that it has reported as
                        Failed, or else as Running.
                      type: string
                    unclear:
                      description: unclear is true if it has not succeeded, and yet
                        some or all of its work may be done.
                      type: boolean
                    value:
                      description: value is its RUNENGINE_VALUE, cut to 128 bytes.
                      type: string
                  required:
                  - index
                  - state
                  type: object
                type: array
                x-kubernetes-list-type: atomic
            required:
            - phase
            type: object
            x-kubernetes-map-type: atomic
          workerFiles:
            description: |-
              workerFiles takes the place of files for workers, and for steps with pods of their own. Each worker has an
              equal share of the room, and a step takes what it needs from those before it.
            items:
              description: RecordedFiles are a runner's files.
              properties:
                attempt:
                  description: attempt is the one whose runner left them.
                  format: int32
                  type: integer
                data:
                  description: data is a tar archive, compressed with gzip.
                  maxLength: 786432
                  type: string
                problem:
                  description: problem says what is missing, and why.
                  maxLength: 512
                  type: string
                retry:
                  description: retry tells that worker's pods apart.
                  format: int32
                  type: integer
                step:
                  description: step is that attempt's, if steps have pods of their
                    own.
                  type: string
                worker:
                  description: worker is that runner's index, for spec.workers.
                  format: int32
                  type: integer
              type: object
            maxItems: 132
            type: array
            x-kubernetes-list-type: atomic
        required:
        - spec
        - status
        type: object
        x-kubernetes-validations:
        - message: a sealed record does not change
          rule: '!oldSelf.?sealed.orValue(false) || self.?sealed.orValue(false) &&
            self.spec == oldSelf.spec && self.status == oldSelf.status'
        - message: a sealed record's logs and files can only be pruned
          rule: '!oldSelf.?sealed.orValue(false) || (self.?pruned.orValue(false) ?
            !has(self.logs) && !has(self.files) && !has(self.workerFiles) : !oldSelf.?pruned.orValue(false)
            && (has(self.logs) ? has(oldSelf.logs) && self.logs == oldSelf.logs :
            !has(oldSelf.logs)) && (has(self.files) ? has(oldSelf.files) && self.files
            == oldSelf.files : !has(oldSelf.files)) && (has(self.workerFiles) ? has(oldSelf.workerFiles)
            && self.workerFiles == oldSelf.workerFiles : !has(oldSelf.workerFiles)))'
        - message: an acknowledgement does not change, except to say that the work
            is done
          rule: '!has(oldSelf.acknowledgement) || has(self.acknowledgement) && (self.acknowledgement
            == oldSelf.acknowledgement || self.acknowledgement.?done.orValue(false)
            && !oldSelf.acknowledgement.?done.orValue(false))'
    selectableFields:
    - jsonPath: .spec.engine
    - jsonPath: .spec.series
    - jsonPath: .status.phase
    served: true
    storage: true
    subresources: {}
