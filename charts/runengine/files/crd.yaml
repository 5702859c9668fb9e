# Generated from api/v1alpha1 by controller-gen and hack/crdgen. DO NOT EDIT.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: runengines.runengine.dev
spec:
  group: runengine.dev
  names:
    kind: RunEngine
    listKind: RunEngineList
    plural: runengines
    shortNames:
    - re
    singular: runengine
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.engineState
      name: State
      type: string
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.reason
      name: Reason
      type: string
    - jsonPath: .status.run
      name: Run
      type: integer
    - jsonPath: .status.conditions[?(@.type=="CleanedUp")].reason
      name: Cleanup
      type: string
    - jsonPath: .status.finishTime
      name: Ended
      type: date
    - jsonPath: .status.schedule.next
      name: Next
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.podName
      name: Pod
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
          RunEngine runs a container to completion, once. It can be stopped and rerun
          with one patch, says why it is stuck, and removes what the work left behind.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: spec says what to run, and whether it should be running.
            properties:
              approval:
                description: |-
                  approval lets only a RunRequest that others have approved start a run. Changing it
                  takes the verb "approve" on the engine.
                properties:
                  count:
                    default: 1
                    description: count is how many people other than the requester
                      must approve, from 1 to 5.
                    format: int32
                    maximum: 5
                    minimum: 1
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  expiresAfterSeconds:
                    default: 86400
                    description: |-
                      expiresAfterSeconds rejects a request whose run has not begun this long after it
                      was made, approved or not. The default is a day.
                    format: int32
                    maximum: 2147483647
                    minimum: 1
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                type: object
              cleanup:
                default: {}
                description: cleanup says how the run's objects are stopped, and which
                  of them are kept.
                properties:
                  gracePeriodSeconds:
                    description: |-
                      gracePeriodSeconds replaces each pod's own grace period in Graceful mode.
                      0 is sent as 1, because a deletion without grace proves nothing.
                    format: int32
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  mode:
                    default: Graceful
                    description: |-
                      mode "Graceful" gives each pod its grace period and waits until it is dead,
                      however long that takes. "Force" gives one second and, past
                      stuckAfterSeconds, lists what is left in status.cleanup.unconfirmed and ends.
                    enum:
                    - Graceful
                    - Force
                    type: string
                  policy:
                    default: Retain
                    description: |-
                      policy decides about finished pods and Jobs when a run ends by itself.
                      "Retain" keeps them for their logs until the next run or the engine's
                      deletion, "Delete" removes them, and "DeleteOnSuccess" removes them if the
                      run completed. A stop, restart or deletion always removes them.
                    enum:
                    - Retain
                    - Delete
                    - DeleteOnSuccess
                    type: string
                  resources:
                    description: |-
                      resources lists up to 16 kinds, besides pods and Jobs, whose objects with the
                      run's label are removed. Each must be on the manager's --cleanup-resources list.
                    items:
                      properties:
                        group:
                          description: group is the API group, without a version.
                            It is empty for the core group.
                          maxLength: 253
                          pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?)?$
                          type: string
                        resource:
                          description: resource is the lower-case plural, such as
                            networkpolicies.
                          maxLength: 63
                          pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
                          type: string
                      required:
                      - resource
                      type: object
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                  stuckAfterSeconds:
                    default: 180
                    description: |-
                      stuckAfterSeconds is how long past the end of its grace period an object may
                      remain before the cleanup counts as stuck.
                    format: int32
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  teardown:
                    description: |-
                      teardown runs after every attempt whose work may have started, however it
                      ended. It gets three tries, so it must be safe to repeat.
                    properties:
                      args:
                        description: args replaces the runner container's, if given.
                          At most 256 items.
                        items:
                          type: string
                        maxItems: 256
                        type: array
                        x-kubernetes-list-type: atomic
                      command:
                        description: command replaces the runner container's command
                          and args, if given. At most 256 items.
                        items:
                          type: string
                        maxItems: 256
                        type: array
                        x-kubernetes-list-type: atomic
                      env:
                        description: env is added over the runner container's variables.
                          At most 256.
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                            valueFrom:
                              properties:
                                configMapKeyRef:
                                  properties:
                                    key:
                                      type: string
                                    name:
                                      default: ""
                                      type: string
                                    optional:
                                      type: boolean
                                  required:
                                  - key
                                  type: object
                                  x-kubernetes-map-type: atomic
                                fieldRef:
                                  properties:
                                    apiVersion:
                                      type: string
                                    fieldPath:
                                      type: string
                                  required:
                                  - fieldPath
                                  type: object
                                  x-kubernetes-map-type: atomic
                                fileKeyRef:
                                  properties:
                                    key:
                                      type: string
                                    optional:
                                      default: false
                                      type: boolean
                                    path:
                                      type: string
                                    volumeName:
                                      type: string
                                  required:
                                  - key
                                  - path
                                  - volumeName
                                  type: object
                                  x-kubernetes-map-type: atomic
                                resourceFieldRef:
                                  properties:
                                    containerName:
                                      type: string
                                    divisor:
                                      maxItems: 0
                                      maxLength: 64
                                      maxProperties: 0
                                      minItems: 1
                                      minProperties: 1
                                      not:
                                        enum:
                                        - true
                                        - false
                                      pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                                      x-kubernetes-preserve-unknown-fields: true
                                    resource:
                                      type: string
                                  required:
                                  - resource
                                  type: object
                                  x-kubernetes-map-type: atomic
                                secretKeyRef:
                                  properties:
                                    key:
                                      type: string
                                    name:
                                      default: ""
                                      type: string
                                    optional:
                                      type: boolean
                                  required:
                                  - key
                                  type: object
                                  x-kubernetes-map-type: atomic
                              type: object
                          required:
                          - name
                          type: object
                        maxItems: 256
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      holdDeletion:
                        description: |-
                          holdDeletion false lets a deleted engine go although its run has left something. By default
                          it stays until that is acknowledged or engineState is "kill", unless its namespace is being
                          deleted. With true it stays then too, and a deletion tries a failed teardown again.
                        type: boolean
                      image:
                        description: image replaces the runner container's, if given.
                        maxLength: 1024
                        type: string
                      skipContainers:
                        description: |-
                          skipContainers names up to 64 containers or init containers of the template that the
                          teardown pod leaves out, such as one that injects a fault. The runner cannot be named.
                        items:
                          maxLength: 63
                          minLength: 1
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: set
                      timeoutSeconds:
                        default: 300
                        description: timeoutSeconds limits each of the three tries.
                        format: int32
                        maximum: 2147483647
                        minimum: 1
                        type: integer
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                    type: object
                    x-kubernetes-validations:
                    - message: set command or args, or the teardown would repeat the
                        runner's work
                      rule: has(self.command) && size(self.command) > 0 || has(self.args)
                        && size(self.args) > 0
                type: object
              degradedAfterSeconds:
                default: 300
                description: |-
                  degradedAfterSeconds is how long a pod may be pending before a degraded
                  condition and a Warning event report it.
                format: int32
                maximum: 2147483647
                minimum: 0
                type: integer
                x-kubernetes-validations:
                - message: write a whole number in each integer field
                  rule: type(self == self) == bool
              engineState:
                default: active
                description: |-
                  engineState is for patches: applying the same value again starts nothing. "stop" ends the run
                  and removes all it made. "kill" does so in Force mode. "active" after either
                  starts a new run. "restart" ends the run, starts exactly one more, and is
                  set back to "active" by the manager. So is "continue", which follows a run that
                  has ended with one that skips what has succeeded.
                enum:
                - active
                - stop
                - kill
                - restart
                - continue
                type: string
              env:
                description: |-
                  env is added to the runner container, over the template's variables of the
                  same names. At most 256.
                items:
                  properties:
                    name:
                      type: string
                    value:
                      type: string
                    valueFrom:
                      properties:
                        configMapKeyRef:
                          properties:
                            key:
                              type: string
                            name:
                              default: ""
                              type: string
                            optional:
                              type: boolean
                          required:
                          - key
                          type: object
                          x-kubernetes-map-type: atomic
                        fieldRef:
                          properties:
                            apiVersion:
                              type: string
                            fieldPath:
                              type: string
                          required:
                          - fieldPath
                          type: object
                          x-kubernetes-map-type: atomic
                        fileKeyRef:
                          properties:
                            key:
                              type: string
                            optional:
                              default: false
                              type: boolean
                            path:
                              type: string
                            volumeName:
                              type: string
                          required:
                          - key
                          - path
                          - volumeName
                          type: object
                          x-kubernetes-map-type: atomic
                        resourceFieldRef:
                          properties:
                            containerName:
                              type: string
                            divisor:
                              maxItems: 0
                              maxLength: 64
                              maxProperties: 0
                              minItems: 1
                              minProperties: 1
                              not:
                                enum:
                                - true
                                - false
                              pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                              x-kubernetes-preserve-unknown-fields: true
                            resource:
                              type: string
                          required:
                          - resource
                          type: object
                          x-kubernetes-map-type: atomic
                        secretKeyRef:
                          properties:
                            key:
                              type: string
                            name:
                              default: ""
                              type: string
                            optional:
                              type: boolean
                          required:
                          - key
                          type: object
                          x-kubernetes-map-type: atomic
                      type: object
                  required:
                  - name
                  type: object
                maxItems: 256
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              failFast:
                description: failFast ends an attempt as soon as a step is reported
                  as Failed, or a spawned pod or Job fails.
                type: boolean
              files:
                description: files keeps what the runner leaves in a folder.
                properties:
                  path:
                    description: |-
                      path is a folder of the runner container, other than /. Up to 5 MiB of what the
                      runner leaves there is kept, for whoever can get the pod and its logs, or the run's record.
                    maxLength: 1024
                    pattern: ^(/[^/:\x00-\x1f]+)+/?$
                    type: string
                    x-kubernetes-validations:
                    - message: write the path without . and ..
                      rule: '!self.matches(''/[.][.]?(/|$)'')'
                required:
                - path
                type: object
              guards:
                description: |-
                  guards lists up to 8 containers that watch the run: the template's, or tools. If one exits or
                  restarts while the runner runs, the run ends. A teardown pod leaves them out.
                items:
                  properties:
                    container:
                      description: container names one of the template's containers
                        or native sidecars, other than the runner. With a tool, it
                        is a new name.
                      maxLength: 63
                      minLength: 1
                      type: string
                    tool:
                      description: |-
                        tool is one of RunEngine's ready-made guards, such as [watch-http, "http://checkout/healthz"]. The
                        runner starts once its first check has passed.
                      items:
                        maxLength: 4096
                        type: string
                      maxItems: 64
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: atomic
                  required:
                  - container
                  type: object
                maxItems: 8
                type: array
                x-kubernetes-list-map-keys:
                - container
                x-kubernetes-list-type: map
              historyLimit:
                default: 5
                description: historyLimit is how many earlier runs status.history
                  keeps, from 0 to 20.
                format: int32
                maximum: 20
                minimum: 0
                type: integer
                x-kubernetes-validations:
                - message: write a whole number in each integer field
                  rule: type(self == self) == bool
              inspectReadiness:
                description: |-
                  inspectReadiness names the failing checks behind a failing HTTP readiness
                  probe. The manager must run with --allow-readiness-inspection.
                type: boolean
              job:
                description: job has the run treat its pods as Kubernetes treats a
                  Job's. A managed Job and "run --from" set it.
                properties:
                  awaitContainers:
                    description: awaitContainers lets the runner and the work containers
                      all run to their ends, even after one has failed.
                    type: boolean
                  backoffLimit:
                    description: backoffLimit is how many pods may fail, of all workers
                      together. One more ends the run at once.
                    format: int32
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  before:
                    description: before is what the Job had done when it was suspended.
                    properties:
                      failed:
                        format: int32
                        maximum: 2147483647
                        minimum: 0
                        type: integer
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      failedIndexes:
                        type: string
                      failures:
                        additionalProperties:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        type: object
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      steps:
                        properties:
                          all:
                            items:
                              properties:
                                attempts:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                finishTime:
                                  format: date-time
                                  maxItems: 0
                                  minItems: 1
                                  pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                                  type: string
                                launchTime:
                                  format: date-time
                                  maxItems: 0
                                  minItems: 1
                                  pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                                  type: string
                                leftForUndo:
                                  type: boolean
                                message:
                                  type: string
                                name:
                                  type: string
                                outputs:
                                  additionalProperties:
                                    type: string
                                  type: object
                                outputsLost:
                                  type: boolean
                                passedBefore:
                                  type: boolean
                                startTime:
                                  format: date-time
                                  maxItems: 0
                                  minItems: 1
                                  pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                                  type: string
                                state:
                                  type: string
                                workers:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                workersDigest:
                                  type: string
                              required:
                              - name
                              - state
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                            x-kubernetes-validations:
                            - message: write a whole number in each integer field
                              rule: type(self == self) == bool
                          removed:
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                          tornDown:
                            type: boolean
                        required:
                        - all
                        type: object
                        x-kubernetes-map-type: atomic
                      succeededIndexes:
                        type: string
                    type: object
                  containerRestarts:
                    description: containerRestarts has the containers' own restartPolicy
                      and restartPolicyRules. At most 64.
                    items:
                      properties:
                        container:
                          description: container is its name.
                          maxLength: 63
                          type: string
                        policy:
                          description: policy is its restartPolicy.
                          maxLength: 16
                          type: string
                        rules:
                          description: rules are its restartPolicyRules. At most 20.
                          items:
                            properties:
                              action:
                                description: action is the rule's.
                                maxLength: 32
                                type: string
                              exitCodes:
                                description: exitCodes are those that match.
                                properties:
                                  except:
                                    description: except makes every code match but
                                      those.
                                    type: boolean
                                  values:
                                    description: values has up to 255 exit codes.
                                    items:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                      x-kubernetes-validations:
                                      - message: write a whole number in each integer
                                          field
                                        rule: type(self == self) == bool
                                    maxItems: 255
                                    type: array
                                    x-kubernetes-list-type: atomic
                                type: object
                            required:
                            - action
                            - exitCodes
                            type: object
                          maxItems: 20
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - container
                      - policy
                      type: object
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: atomic
                  empty:
                    description: 'empty is for a completions of 0: the run completes
                      at once.'
                    type: boolean
                  failureRules:
                    description: failureRules are the Job's podFailurePolicy. The
                      first that matches a failed pod decides. At most 20.
                    items:
                      properties:
                        conditions:
                          description: conditions has up to 20, of which the pod must
                            have one.
                          items:
                            properties:
                              status:
                                description: status is True, False or Unknown.
                                maxLength: 7
                                type: string
                              type:
                                description: type is the condition's.
                                maxLength: 317
                                type: string
                            required:
                            - status
                            - type
                            type: object
                          maxItems: 20
                          type: array
                          x-kubernetes-list-type: atomic
                        container:
                          description: container is the only one whose exit code counts.
                            The default is all.
                          maxLength: 63
                          type: string
                        exitCodes:
                          description: exitCodes are those that match.
                          properties:
                            except:
                              description: except makes every code match but those.
                              type: boolean
                            values:
                              description: values has up to 255 exit codes.
                              items:
                                format: int32
                                maximum: 2147483647
                                minimum: -2147483648
                                type: integer
                                x-kubernetes-validations:
                                - message: write a whole number in each integer field
                                  rule: type(self == self) == bool
                              maxItems: 255
                              type: array
                              x-kubernetes-list-type: atomic
                          type: object
                        ruling:
                          description: ruling is what follows.
                          enum:
                          - Count
                          - Ignore
                          - FailWorker
                          - FailRun
                          type: string
                      required:
                      - ruling
                      type: object
                    maxItems: 20
                    type: array
                    x-kubernetes-list-type: atomic
                  maxFailedIndexes:
                    description: maxFailedIndexes is how many workers may fail before
                      the others are ended.
                    format: int32
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  paused:
                    description: 'paused is for a parallelism of 0: the pods are removed,
                      and none starts.'
                    type: boolean
                  restartInPlace:
                    description: restartInPlace gives the pods the restartPolicy OnFailure.
                      Restarts count against backoffLimit.
                    type: boolean
                  successRules:
                    description: successRules are the Job's successPolicy. Once one
                      is met the run completes, and ends the other workers. At most
                      20.
                    items:
                      properties:
                        count:
                          description: count is how many of them are enough. The default
                            is all.
                          format: int32
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                          x-kubernetes-validations:
                          - message: write a whole number in each integer field
                            rule: type(self == self) == bool
                        indexes:
                          description: indexes are the workers that count, such as
                            0-2,5. The default is all.
                          maxLength: 65536
                          pattern: ^[0-9]+(-[0-9]+)?(,[0-9]+(-[0-9]+)?)*$
                          type: string
                      type: object
                    maxItems: 20
                    type: array
                    x-kubernetes-list-type: atomic
                  untilFirstSuccess:
                    description: untilFirstSuccess is for a Job with no completions.
                      After one success no pod is started, and the run completes when
                      the rest have ended.
                    type: boolean
                type: object
              lock:
                description: lock keeps this engine's runs from overlapping with those
                  of others that name it.
                properties:
                  limit:
                    default: 1
                    description: |-
                      limit is how many runs may hold the lock at once, from 1 to 100. Where engines
                      disagree, the lowest holds.
                    format: int32
                    maximum: 100
                    minimum: 1
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  name:
                    description: name is shared by the engines that must not overlap.
                    maxLength: 63
                    type: string
                    x-kubernetes-validations:
                    - message: 'not a valid name for a lock: use lower-case letters,
                        digits and hyphens, with no hyphen at either end, as in orders-db'
                      rule: self.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?$')
                  scope:
                    default: Namespace
                    description: scope is "Namespace", or "Cluster" for a name on
                      the manager's --cluster-locks list.
                    enum:
                    - Namespace
                    - Cluster
                    type: string
                  waitSeconds:
                    description: |-
                      waitSeconds ends a run as Failed/LockTimedOut that has waited this long. The
                      default is no limit. Waiting does not count towards timeoutSeconds.
                    format: int32
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                required:
                - name
                type: object
              notify:
                description: notify tells up to 4 of the administrator's sinks, such
                  as a Slack channel, about runs.
                items:
                  properties:
                    to:
                      description: to is the name of a sink in the manager's --sinks
                        file.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    when:
                      description: |-
                        when lists the occasions: Failed, CleanupFailed, Stuck, AwaitingApproval, Rejected,
                        Completed and Recovered. The default is all but Completed.
                      items:
                        enum:
                        - Failed
                        - CleanupFailed
                        - Stuck
                        - AwaitingApproval
                        - Rejected
                        - Completed
                        - Recovered
                        type: string
                      maxItems: 7
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: set
                  required:
                  - to
                  type: object
                maxItems: 4
                type: array
                x-kubernetes-list-map-keys:
                - to
                x-kubernetes-list-type: map
              once:
                description: |-
                  once keeps a runID that has succeeded in the series from running again, even after the
                  engine was deleted. It is the default with a runID and no schedule or CronJob. Only
                  engineState "restart" overrules it.
                type: boolean
              parameters:
                description: parameters declares up to 32 values that a RunRequest
                  may give.
                items:
                  properties:
                    default:
                      description: default is for a run that is given no value. Without
                        it, only a request can start a run.
                      maxItems: 0
                      maxLength: 1024
                      maxProperties: 0
                      minItems: 1
                      minProperties: 1
                      x-kubernetes-preserve-unknown-fields: true
                    description:
                      description: description tells the requester what the value
                        is for.
                      maxLength: 256
                      type: string
                    enum:
                      description: enum lists up to 32 values, one of which must be
                        given.
                      items:
                        maxItems: 0
                        maxLength: 128
                        maxProperties: 0
                        minItems: 1
                        minProperties: 1
                        x-kubernetes-preserve-unknown-fields: true
                      maxItems: 32
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: set
                    maxLength:
                      description: maxLength is the most characters that a value may
                        have, from 1 to 4096. The default is 1024.
                      format: int32
                      maximum: 4096
                      minimum: 1
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
                    name:
                      description: name is also the variable's, in every container
                        of the runner and teardown pods.
                      maxLength: 63
                      type: string
                      x-kubernetes-validations:
                      - message: use letters, digits and underscores, and begin with
                          neither a digit nor RUNENGINE_
                        rule: self.matches('^[A-Za-z_][A-Za-z0-9_]*$') && !self.startsWith('RUNENGINE_')
                    pattern:
                      description: pattern is a regular expression in Go's syntax
                        (RE2) that the whole value must match.
                      maxLength: 256
                      minLength: 1
                      type: string
                      x-kubernetes-validations:
                      - message: give a regular expression in RE2 syntax
                        rule: self.matches('[{]|[(][?][msU]*i') || ''.find(self) ==
                          ''
                    type:
                      default: String
                      description: type is "String", "Integer" or "Boolean". A value
                        of the last two may be written without quotes.
                      enum:
                      - String
                      - Integer
                      - Boolean
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 32
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              podChecks:
                description: |-
                  podChecks say how long a pod may fail to start, and what happens then. They
                  are tried in order, before the manager's own. At most 32.
                items:
                  properties:
                    action:
                      description: action is to "Wait" for ever, to end the attempt
                        and "Retry", or to "Fail" the run.
                      enum:
                      - Wait
                      - Retry
                      - Fail
                      type: string
                    appliesTo:
                      default: Runner
                      description: appliesTo is the "Runner" pod alone, or "AllPods"
                        of the run.
                      enum:
                      - Runner
                      - AllPods
                      type: string
                    gracePeriodSeconds:
                      description: gracePeriodSeconds is how long a finding may last
                        before the action is taken.
                      format: int32
                      maximum: 2147483647
                      minimum: 0
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
                    inverse:
                      description: inverse makes the rule match what reason and message
                        together do not.
                      type: boolean
                    message:
                      description: message is an RE2 expression for any part of the
                        message. Empty matches all.
                      maxLength: 256
                      type: string
                    name:
                      description: name identifies the rule in the status.
                      maxLength: 63
                      minLength: 1
                      type: string
                    reason:
                      description: reason is an RE2 expression for the whole reason.
                        Empty matches all.
                      maxLength: 256
                      type: string
                    source:
                      description: |-
                        source is what the rule looks at: a "Waiting" container, a Warning "Event", an
                        "Unschedulable" pod, a "Silent" one, whose node reports nothing about it, or an
                        "Idle" one, for which its node does nothing that another rule explains.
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
                maxItems: 32
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              podTemplateRef:
                description: |-
                  podTemplateRef names a core/v1 PodTemplate in the engine's namespace to use
                  in place of template.
                properties:
                  name:
                    description: name is the PodTemplate's name. The run waits until
                      it exists.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                    type: string
                required:
                - name
                type: object
              records:
                description: |-
                  records keeps a RunRecord of each run, with its logs, which outlives the engine.
                  Without it the series keeps 10, or the manager's --default-records, with 64 KiB of logs each.
                properties:
                  keep:
                    default: 30
                    description: |-
                      keep is how many records are kept of the series, from 0 to 1000, besides its latest failure.
                      Runs with no pod count apart. It takes none that another engine wanted kept. With 0 none is made.
                    format: int32
                    maximum: 1000
                    minimum: 0
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  ttlSeconds:
                    default: 2592000
                    description: ttlSeconds deletes a record this long after its run
                      has ended. The default is 30 days.
                    format: int32
                    maximum: 2147483647
                    minimum: 1
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                type: object
              rerunOn:
                description: |-
                  rerunOn lists the changes that start a new run: "SpecChange" for the template,
                  runnerContainer, workContainers, guards, workers, env, parameters, steps and targets, and "ConfigChange"
                  for the data of the pod's ConfigMaps and Secrets that have the label runengine.dev/watch: "true".
                items:
                  enum:
                  - SpecChange
                  - ConfigChange
                  type: string
                maxItems: 2
                type: array
                x-kubernetes-list-type: set
              rerunPolicy:
                default: Queue
                description: |-
                  rerunPolicy says what runID and rerunOn do to a run in progress: "Queue" lets
                  it end first, and "Replace" ends it now.
                enum:
                - Queue
                - Replace
                type: string
              retry:
                default: {}
                description: |-
                  retry says when a failed attempt is followed by another. By default only
                  work that never started is tried again.
                properties:
                  backoffSeconds:
                    default: 10
                    description: backoffSeconds is the delay before the first retry.
                      It doubles each time.
                    format: int32
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  exceptExitCodes:
                    description: exceptExitCodes has exit codes that limit never pays
                      for, whatever when says. At most 255.
                    items:
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
                    maxItems: 255
                    type: array
                    x-kubernetes-list-type: set
                  limit:
                    default: 0
                    description: |-
                      limit is how many further attempts may follow work that may have started. It counts for each worker.
                      Raise it only if the work is safe to repeat.
                    format: int32
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  maxBackoffSeconds:
                    default: 300
                    description: maxBackoffSeconds is the longest delay.
                    format: int32
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  repeatInit:
                    description: |-
                      repeatInit says that the template's init containers are safe to run again. Without
                      it they are work: once one has started, a retry spends limit and an edit replaces no pod.
                    type: boolean
                  startLimit:
                    default: 3
                    description: |-
                      startLimit is how many further attempts may follow work that is known never
                      to have started: after a pod check's Retry, a kubelet's refusal or a disruption.
                    format: int32
                    maximum: 2147483647
                    minimum: 0
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  when:
                    description: when narrows limit to the failures that match one
                      of these rules. At most 16.
                    items:
                      properties:
                        exitCodes:
                          description: exitCodes has the attempt's exit code. At most
                            255.
                          items:
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483648
                            type: integer
                            x-kubernetes-validations:
                            - message: write a whole number in each integer field
                              rule: type(self == self) == bool
                          maxItems: 255
                          minItems: 1
                          type: array
                          x-kubernetes-list-type: set
                        reason:
                          description: reason is the attempt's outcome.
                          enum:
                          - RunnerFailed
                          - OOMKilled
                          - InitFailed
                          - StepFailed
                          - Disrupted
                          - RunnerLost
                          - PodCheckFailed
                          type: string
                      type: object
                      x-kubernetes-validations:
                      - message: set reason, exitCodes or both
                        rule: has(self.reason) || has(self.exitCodes)
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              runID:
                description: 'runID is for manifests: each new value starts exactly
                  one run.'
                maxLength: 253
                minLength: 1
                type: string
                x-kubernetes-validations:
                - message: remove line breaks and other control characters
                  rule: '!self.matches(''[[:cntrl:]]'')'
              runOnCreate:
                description: |-
                  runOnCreate false makes an engine wait until it is asked to run. That is the default
                  with a schedule, an approval, or a parameter that has no default.
                type: boolean
              runnerContainer:
                description: |-
                  runnerContainer names the container whose exit ends the run. The default is
                  the container named "runner", else the only one that is no guard.
                maxLength: 63
                type: string
              schedule:
                description: schedule starts runs at fixed times, as a CronJob does.
                properties:
                  cron:
                    description: cron is written as for a CronJob, such as "0 3 *
                      * *" or "@hourly".
                    maxLength: 256
                    type: string
                    x-kubernetes-validations:
                    - message: write five fields (minute, hour, day, month, weekday),
                        as in 0 3 * * *, or a name such as @daily; a zone goes in
                        timeZone
                      rule: self.matches('^ *(@(yearly|annually|monthly|weekly|daily|midnight|hourly|every
                        [0-9.a-z]+)|([-0-9*?/,]+ +){3}[-0-9*?/,a-zA-Z]+ +[-0-9*?/,a-zA-Z]+)
                        *$')
                    - message: that month has no such day, so the schedule would never
                        fire
                      rule: '!self.matches(''(?i)^ *([^ ]+ +){2}(3[01] +(0?2|feb)|31
                        +(0?[469]|11|apr|jun|sep|nov)) +[*?] *$'')'
                  overlap:
                    default: Skip
                    description: |-
                      overlap says what a tick does during a run. "Skip" drops it, "Queue" keeps the
                      latest one until the run is over, and "Replace" ends the run.
                    enum:
                    - Skip
                    - Queue
                    - Replace
                    type: string
                  startingDeadlineSeconds:
                    description: |-
                      startingDeadlineSeconds drops a tick whose run has no pod after this long, as after an
                      outage, in the queue or behind a lock. The default is no limit.
                    format: int32
                    maximum: 2147483647
                    minimum: 1
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  suspend:
                    description: suspend skips every tick. A run under way goes on,
                      and restart and requests still work.
                    type: boolean
                  timeZone:
                    description: timeZone is a name from the IANA database, such as
                      Europe/Berlin. The default is UTC.
                    maxLength: 64
                    type: string
                    x-kubernetes-validations:
                    - message: give a zone of the IANA database, such as Europe/Berlin
                      rule: self.matches('^[A-Z][-+_/A-Za-z0-9]*$') && self != 'Local'
                        && timestamp(0).getHours(self) >= 0
                required:
                - cron
                type: object
              series:
                description: |-
                  series names the task that this engine is one instance of. Markers and records go by
                  it. The default is metadata.generateName without its last hyphen, else the engine's name.
                maxLength: 253
                type: string
                x-kubernetes-validations:
                - message: use letters, digits, hyphens, underscores and dots, with
                    a letter or a digit at either end, as in migrate-orders
                  rule: self.matches('^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$')
              steps:
                description: |-
                  steps lists up to 32 parts of the work, in order. With an image, a command, args or a tool, each runs in
                  a pod of its own, and the first failure ends the run. Steps that are only names are for one runner to report on.
                items:
                  properties:
                    args:
                      description: args replaces the runner container's. At most 256
                        items.
                      items:
                        type: string
                      maxItems: 256
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: atomic
                    command:
                      description: command replaces the runner container's command
                        and args. At most 256 items.
                      items:
                        type: string
                      maxItems: 256
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: atomic
                    env:
                      description: env is added over the runner container's variables
                        and spec.env. At most 256.
                      items:
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                          valueFrom:
                            properties:
                              configMapKeyRef:
                                properties:
                                  key:
                                    type: string
                                  name:
                                    default: ""
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                type: object
                                x-kubernetes-map-type: atomic
                              fieldRef:
                                properties:
                                  apiVersion:
                                    type: string
                                  fieldPath:
                                    type: string
                                required:
                                - fieldPath
                                type: object
                                x-kubernetes-map-type: atomic
                              fileKeyRef:
                                properties:
                                  key:
                                    type: string
                                  optional:
                                    default: false
                                    type: boolean
                                  path:
                                    type: string
                                  volumeName:
                                    type: string
                                required:
                                - key
                                - path
                                - volumeName
                                type: object
                                x-kubernetes-map-type: atomic
                              resourceFieldRef:
                                properties:
                                  containerName:
                                    type: string
                                  divisor:
                                    maxItems: 0
                                    maxLength: 64
                                    maxProperties: 0
                                    minItems: 1
                                    minProperties: 1
                                    not:
                                      enum:
                                      - true
                                      - false
                                    pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  resource:
                                    type: string
                                required:
                                - resource
                                type: object
                                x-kubernetes-map-type: atomic
                              secretKeyRef:
                                properties:
                                  key:
                                    type: string
                                  name:
                                    default: ""
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                        required:
                        - name
                        type: object
                      maxItems: 256
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    image:
                      description: image replaces the runner container's.
                      maxLength: 1024
                      minLength: 1
                      type: string
                    name:
                      description: name is made of letters, digits, dashes, underscores
                        and dots.
                      maxLength: 63
                      pattern: ^[A-Za-z0-9][-A-Za-z0-9_.]*$
                      type: string
                    resources:
                      description: resources replaces the runner container's.
                      properties:
                        claims:
                          items:
                            properties:
                              name:
                                type: string
                              request:
                                type: string
                            required:
                            - name
                            type: object
                          type: array
                          x-kubernetes-list-map-keys:
                          - name
                          x-kubernetes-list-type: map
                        limits:
                          additionalProperties:
                            maxItems: 0
                            maxLength: 64
                            maxProperties: 0
                            minItems: 1
                            minProperties: 1
                            not:
                              enum:
                              - true
                              - false
                            pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                        requests:
                          additionalProperties:
                            maxItems: 0
                            maxLength: 64
                            maxProperties: 0
                            minItems: 1
                            minProperties: 1
                            not:
                              enum:
                              - true
                              - false
                            pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                      type: object
                    retry:
                      description: retry takes the place of spec.retry, which otherwise
                        counts for each step, except that a tool which has started
                        is not retried. An edit reaches a run that is under way.
                      properties:
                        backoffSeconds:
                          default: 10
                          description: backoffSeconds is the delay before the first
                            retry. It doubles each time.
                          format: int32
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                          x-kubernetes-validations:
                          - message: write a whole number in each integer field
                            rule: type(self == self) == bool
                        exceptExitCodes:
                          description: exceptExitCodes has exit codes that limit never
                            pays for, whatever when says. At most 255.
                          items:
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483648
                            type: integer
                            x-kubernetes-validations:
                            - message: write a whole number in each integer field
                              rule: type(self == self) == bool
                          maxItems: 255
                          type: array
                          x-kubernetes-list-type: set
                        limit:
                          default: 0
                          description: |-
                            limit is how many further attempts may follow work that may have started. It counts for each worker.
                            Raise it only if the work is safe to repeat.
                          format: int32
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                          x-kubernetes-validations:
                          - message: write a whole number in each integer field
                            rule: type(self == self) == bool
                        maxBackoffSeconds:
                          default: 300
                          description: maxBackoffSeconds is the longest delay.
                          format: int32
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                          x-kubernetes-validations:
                          - message: write a whole number in each integer field
                            rule: type(self == self) == bool
                        repeatInit:
                          description: |-
                            repeatInit says that the template's init containers are safe to run again. Without
                            it they are work: once one has started, a retry spends limit and an edit replaces no pod.
                          type: boolean
                        startLimit:
                          default: 3
                          description: |-
                            startLimit is how many further attempts may follow work that is known never
                            to have started: after a pod check's Retry, a kubelet's refusal or a disruption.
                          format: int32
                          maximum: 2147483647
                          minimum: 0
                          type: integer
                          x-kubernetes-validations:
                          - message: write a whole number in each integer field
                            rule: type(self == self) == bool
                        when:
                          description: when narrows limit to the failures that match
                            one of these rules. At most 16.
                          items:
                            properties:
                              exitCodes:
                                description: exitCodes has the attempt's exit code.
                                  At most 255.
                                items:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                  x-kubernetes-validations:
                                  - message: write a whole number in each integer
                                      field
                                    rule: type(self == self) == bool
                                maxItems: 255
                                minItems: 1
                                type: array
                                x-kubernetes-list-type: set
                              reason:
                                description: reason is the attempt's outcome.
                                enum:
                                - RunnerFailed
                                - OOMKilled
                                - InitFailed
                                - StepFailed
                                - Disrupted
                                - RunnerLost
                                - PodCheckFailed
                                type: string
                            type: object
                            x-kubernetes-validations:
                            - message: set reason, exitCodes or both
                              rule: has(self.reason) || has(self.exitCodes)
                          maxItems: 16
                          type: array
                          x-kubernetes-list-type: atomic
                      type: object
                      x-kubernetes-validations:
                      - message: 'the init containers are the template''s: set spec.retry.repeatInit'
                        rule: '!has(self.repeatInit)'
                    survivesTeardown:
                      description: survivesTeardown says that neither the teardown
                        nor cleanup.resources undoes the step, so that "continue"
                        may skip it.
                      type: boolean
                    timeoutSeconds:
                      description: timeoutSeconds limits the step, with its retries
                        and the wait for its pods. Past it the run ends as Failed/TimedOut.
                      format: int32
                      maximum: 2147483647
                      minimum: 1
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
                    tool:
                      description: |-
                        tool is one of RunEngine's ready-made commands, such as [scale, deployment/cart, --to, "0"]. It
                        runs under the pod's ServiceAccount, and what it has changed is undone in a teardown.
                      items:
                        maxLength: 4096
                        type: string
                      maxItems: 64
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: atomic
                    workers:
                      description: workers gives the step several pods, as spec.workers
                        does an engine with no such steps.
                      properties:
                        canary:
                          description: canary is how many workers must succeed before
                            any other starts.
                          format: int32
                          maximum: 100000
                          minimum: 0
                          type: integer
                          x-kubernetes-validations:
                          - message: write a whole number in each integer field
                            rule: type(self == self) == bool
                        count:
                          description: count is how many, from 1 to 100,000. Each
                            gets RUNENGINE_WORKER, from 0, and RUNENGINE_WORKERS.
                          format: int32
                          maximum: 100000
                          minimum: 1
                          type: integer
                          x-kubernetes-validations:
                          - message: write a whole number in each integer field
                            rule: type(self == self) == bool
                        onFailure:
                          description: |-
                            onFailure is for the other workers, once the run is going to fail: "Abort" ends them, "Drain" starts
                            no more, and "Continue" runs them all. The default is Abort if all run at once, and else Drain.
                          enum:
                          - Abort
                          - Drain
                          - Continue
                          type: string
                        parallelism:
                          description: |-
                            parallelism is how many workers run at once, 1,000 at most. The default is all that may.
                            An edit reaches a run that is under way.
                          format: int32
                          maximum: 1000
                          minimum: 1
                          type: integer
                          x-kubernetes-validations:
                          - message: write a whole number in each integer field
                            rule: type(self == self) == bool
                        startTogether:
                          description: |-
                            startTogether starts no runner until every pod is on a node with its images. If one
                            never gets there, none starts.
                          type: boolean
                        survivesTeardown:
                          description: survivesTeardown says that the teardown does
                            not undo a worker's success, so that "continue" may skip
                            it.
                          type: boolean
                        tolerateFailures:
                          description: tolerateFailures is how many workers may fail.
                            With one more, the run fails.
                          format: int32
                          maximum: 99999
                          minimum: 0
                          type: integer
                          x-kubernetes-validations:
                          - message: write a whole number in each integer field
                            rule: type(self == self) == bool
                        values:
                          description: values has one for each worker, which gets
                            it as RUNENGINE_VALUE. At most 10,000, all different.
                          items:
                            type: string
                          maxItems: 10000
                          minItems: 1
                          type: array
                          x-kubernetes-list-type: atomic
                        valuesFrom:
                          description: valuesFrom names a text with one value on each
                            line. It is read when the run begins.
                          properties:
                            configMapKeyRef:
                              description: configMapKeyRef is a key of a ConfigMap
                                in the engine's namespace. The run waits until it
                                exists.
                              properties:
                                key:
                                  description: key is the text's.
                                  maxLength: 253
                                  pattern: ^[-._a-zA-Z0-9]+$
                                  type: string
                                name:
                                  description: name is the ConfigMap's.
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                  type: string
                              required:
                              - key
                              - name
                              type: object
                            parameter:
                              description: parameter is the name of one of spec.parameters.
                              maxLength: 63
                              minLength: 1
                              type: string
                          type: object
                          x-kubernetes-validations:
                          - message: set one of configMapKeyRef and parameter
                            rule: has(self.configMapKeyRef) != has(self.parameter)
                      type: object
                      x-kubernetes-validations:
                      - message: set one of count, values and valuesFrom
                        rule: '[has(self.count), has(self.values), has(self.valuesFrom)].exists_one(given,
                          given)'
                      - fieldPath: .tolerateFailures
                        message: 'at least one worker must succeed: make tolerateFailures
                          less than count'
                        rule: '!has(self.count) || self.?tolerateFailures.orValue(0)
                          < self.count'
                      - fieldPath: .startTogether
                        message: 'workers that start together all run at once: remove
                          parallelism and canary, or startTogether'
                        rule: '!self.?startTogether.orValue(false) || !has(self.parallelism)
                          && !has(self.canary)'
                  required:
                  - name
                  type: object
                  x-kubernetes-validations:
                  - fieldPath: .tool
                    message: 'a tool runs in one pod, with its own image and command:
                      remove image, command, args and workers, or tool'
                    rule: '!has(self.tool) || !(has(self.image) || has(self.command)
                      || has(self.args) || has(self.workers))'
                  - message: 'only a step with a pod of its own takes more than a
                      name: give it an image, a command, args or a tool'
                    rule: has(self.image) || has(self.command) || has(self.args) ||
                      has(self.tool) || !(has(self.env) || has(self.resources) ||
                      has(self.workers) || has(self.retry) || has(self.timeoutSeconds)
                      || has(self.survivesTeardown))
                maxItems: 32
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
                x-kubernetes-validations:
                - message: 'either every step runs in a pod of its own or none does:
                    give each an image, a command, args or a tool'
                  rule: self.map(s, has(s.image) || has(s.command) || has(s.args)
                    || has(s.tool)).all(own, own == (has(self[0].image) || has(self[0].command)
                    || has(self[0].args) || has(self[0].tool)))
              targets:
                description: |-
                  targets lists up to 16 sets of objects to work on. The runner gets them in
                  RUNENGINE_TARGETS; the manager never reads or touches them.
                items:
                  properties:
                    group:
                      description: group is the API group, without a version. It is
                        empty for the core group.
                      maxLength: 253
                      pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?)?$
                      type: string
                    kind:
                      description: kind is the objects' kind, such as Deployment.
                      maxLength: 63
                      pattern: ^[A-Za-z][A-Za-z0-9]*$
                      type: string
                    names:
                      description: names lists up to 16 objects.
                      items:
                        maxLength: 253
                        minLength: 1
                        type: string
                      maxItems: 16
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: set
                    namespace:
                      description: namespace is the objects'. The default is the engine's.
                      maxLength: 63
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$
                      type: string
                    selector:
                      description: selector picks objects by their labels.
                      properties:
                        matchExpressions:
                          items:
                            properties:
                              key:
                                type: string
                              operator:
                                type: string
                              values:
                                items:
                                  type: string
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - key
                            - operator
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                        matchLabels:
                          additionalProperties:
                            type: string
                          type: object
                      type: object
                      x-kubernetes-map-type: atomic
                  required:
                  - kind
                  type: object
                  x-kubernetes-validations:
                  - message: set exactly one of names and selector
                    rule: has(self.names) != has(self.selector)
                maxItems: 16
                type: array
                x-kubernetes-list-type: atomic
              template:
                description: |-
                  template is the runner pod, written as in a Job; see "kubectl explain
                  job.spec.template" for its fields. Set either this or podTemplateRef.
                  Its restartPolicy is Never or left out, and only native sidecars may restart.
                properties:
                  metadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        nullable: true
                        type: object
                      creationTimestamp:
                        format: date-time
                        maxItems: 0
                        minItems: 1
                        nullable: true
                        pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                        type: string
                      deletionGracePeriodSeconds:
                        format: int64
                        nullable: true
                        type: integer
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      deletionTimestamp:
                        format: date-time
                        maxItems: 0
                        minItems: 1
                        nullable: true
                        pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                        type: string
                      finalizers:
                        items:
                          type: string
                        nullable: true
                        type: array
                      generateName:
                        nullable: true
                        type: string
                      generation:
                        format: int64
                        nullable: true
                        type: integer
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      labels:
                        additionalProperties:
                          type: string
                        nullable: true
                        type: object
                      name:
                        nullable: true
                        type: string
                      namespace:
                        nullable: true
                        type: string
                      ownerReferences:
                        items:
                          properties:
                            apiVersion:
                              nullable: true
                              type: string
                            blockOwnerDeletion:
                              nullable: true
                              type: boolean
                            controller:
                              nullable: true
                              type: boolean
                            kind:
                              nullable: true
                              type: string
                            name:
                              nullable: true
                              type: string
                            uid:
                              nullable: true
                              type: string
                          type: object
                        nullable: true
                        type: array
                      resourceVersion:
                        nullable: true
                        type: string
                      selfLink:
                        nullable: true
                        type: string
                      uid:
                        nullable: true
                        type: string
                    type: object
                  spec:
                    properties:
                      activeDeadlineSeconds:
                        format: int64
                        nullable: true
                        type: integer
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      affinity:
                        nullable: true
                        properties:
                          nodeAffinity:
                            nullable: true
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    preference:
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        matchFields:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    weight:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  required:
                                  - weight
                                  type: object
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                                x-kubernetes-validations:
                                - message: write a whole number in each integer field
                                  rule: type(self == self) == bool
                              requiredDuringSchedulingIgnoredDuringExecution:
                                nullable: true
                                properties:
                                  nodeSelectorTerms:
                                    items:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        matchFields:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    type: array
                                    x-kubernetes-list-type: atomic
                                required:
                                - nodeSelectorTerms
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                          podAffinity:
                            nullable: true
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    podAffinityTerm:
                                      properties:
                                        labelSelector:
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                    x-kubernetes-list-type: atomic
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        namespaceSelector:
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                    x-kubernetes-list-type: atomic
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        namespaces:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        topologyKey:
                                          type: string
                                      required:
                                      - topologyKey
                                      type: object
                                    weight:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  required:
                                  - podAffinityTerm
                                  - weight
                                  type: object
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                                x-kubernetes-validations:
                                - message: write a whole number in each integer field
                                  rule: type(self == self) == bool
                              requiredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    labelSelector:
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    namespaceSelector:
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    namespaces:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    topologyKey:
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                            type: object
                          podAntiAffinity:
                            nullable: true
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    podAffinityTerm:
                                      properties:
                                        labelSelector:
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                    x-kubernetes-list-type: atomic
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        namespaceSelector:
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                    x-kubernetes-list-type: atomic
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        namespaces:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        topologyKey:
                                          type: string
                                      required:
                                      - topologyKey
                                      type: object
                                    weight:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                  required:
                                  - podAffinityTerm
                                  - weight
                                  type: object
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                                x-kubernetes-validations:
                                - message: write a whole number in each integer field
                                  rule: type(self == self) == bool
                              requiredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    labelSelector:
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    namespaceSelector:
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    namespaces:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    topologyKey:
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                nullable: true
                                type: array
                                x-kubernetes-list-type: atomic
                            type: object
                        type: object
                      automountServiceAccountToken:
                        nullable: true
                        type: boolean
                      containers:
                        items:
                          properties:
                            args:
                              items:
                                type: string
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            command:
                              items:
                                type: string
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            env:
                              items:
                                properties:
                                  name:
                                    type: string
                                  value:
                                    nullable: true
                                    type: string
                                  valueFrom:
                                    nullable: true
                                    properties:
                                      configMapKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                        required:
                                        - key
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      fieldRef:
                                        nullable: true
                                        properties:
                                          apiVersion:
                                            nullable: true
                                            type: string
                                          fieldPath:
                                            type: string
                                        required:
                                        - fieldPath
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      fileKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            type: string
                                          optional:
                                            default: false
                                            type: boolean
                                          path:
                                            type: string
                                          volumeName:
                                            type: string
                                        required:
                                        - key
                                        - path
                                        - volumeName
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      resourceFieldRef:
                                        nullable: true
                                        properties:
                                          containerName:
                                            nullable: true
                                            type: string
                                          divisor:
                                            maxItems: 0
                                            maxLength: 64
                                            maxProperties: 0
                                            minItems: 1
                                            minProperties: 1
                                            not:
                                              enum:
                                              - true
                                              - false
                                            nullable: true
                                            pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                                            x-kubernetes-preserve-unknown-fields: true
                                          resource:
                                            type: string
                                        required:
                                        - resource
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      secretKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                        required:
                                        - key
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            envFrom:
                              items:
                                properties:
                                  configMapRef:
                                    nullable: true
                                    properties:
                                      name:
                                        default: ""
                                        type: string
                                      optional:
                                        nullable: true
                                        type: boolean
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  prefix:
                                    nullable: true
                                    type: string
                                  secretRef:
                                    nullable: true
                                    properties:
                                      name:
                                        default: ""
                                        type: string
                                      optional:
                                        nullable: true
                                        type: boolean
                                    type: object
                                    x-kubernetes-map-type: atomic
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            image:
                              nullable: true
                              type: string
                            imagePullPolicy:
                              nullable: true
                              type: string
                            lifecycle:
                              nullable: true
                              properties:
                                postStart:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          nullable: true
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          nullable: true
                                          type: string
                                        scheme:
                                          nullable: true
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    sleep:
                                      nullable: true
                                      properties:
                                        seconds:
                                          format: int64
                                          nullable: true
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                  type: object
                                preStop:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          nullable: true
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          nullable: true
                                          type: string
                                        scheme:
                                          nullable: true
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    sleep:
                                      nullable: true
                                      properties:
                                        seconds:
                                          format: int64
                                          nullable: true
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                  type: object
                                stopSignal:
                                  nullable: true
                                  type: string
                              type: object
                              x-kubernetes-validations:
                              - message: write a whole number in each integer field
                                rule: type(self == self) == bool
                            livenessProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                failureThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    service:
                                      default: ""
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                              type: object
                              x-kubernetes-validations:
                              - message: write a whole number in each integer field
                                rule: type(self == self) == bool
                            name:
                              type: string
                            ports:
                              items:
                                properties:
                                  containerPort:
                                    format: int32
                                    maximum: 2147483647
                                    minimum: -2147483648
                                    type: integer
                                  hostIP:
                                    nullable: true
                                    type: string
                                  hostPort:
                                    format: int32
                                    maximum: 2147483647
                                    minimum: -2147483648
                                    nullable: true
                                    type: integer
                                  name:
                                    nullable: true
                                    type: string
                                  protocol:
                                    default: TCP
                                    type: string
                                required:
                                - containerPort
                                type: object
                                x-kubernetes-validations:
                                - message: write a whole number in each integer field
                                  rule: type(self == self) == bool
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            readinessProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                failureThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    service:
                                      default: ""
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                              type: object
                              x-kubernetes-validations:
                              - message: write a whole number in each integer field
                                rule: type(self == self) == bool
                            resizePolicy:
                              items:
                                properties:
                                  resourceName:
                                    type: string
                                  restartPolicy:
                                    type: string
                                required:
                                - resourceName
                                - restartPolicy
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            resources:
                              nullable: true
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        nullable: true
                                        type: string
                                    required:
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                limits:
                                  additionalProperties:
                                    maxItems: 0
                                    maxLength: 64
                                    maxProperties: 0
                                    minItems: 1
                                    minProperties: 1
                                    not:
                                      enum:
                                      - true
                                      - false
                                    pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  type: object
                                requests:
                                  additionalProperties:
                                    maxItems: 0
                                    maxLength: 64
                                    maxProperties: 0
                                    minItems: 1
                                    minProperties: 1
                                    not:
                                      enum:
                                      - true
                                      - false
                                    pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  type: object
                              type: object
                            restartPolicy:
                              nullable: true
                              type: string
                              x-kubernetes-validations:
                              - message: remove restartPolicy; to try again after
                                  a failure, set spec.retry.limit
                                rule: self == 'Never'
                            restartPolicyRules:
                              items:
                                properties:
                                  action:
                                    type: string
                                  exitCodes:
                                    nullable: true
                                    properties:
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        nullable: true
                                        type: array
                                        x-kubernetes-list-type: set
                                    required:
                                    - operator
                                    type: object
                                required:
                                - action
                                type: object
                                x-kubernetes-validations:
                                - message: write a whole number in each integer field
                                  rule: type(self == self) == bool
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                              x-kubernetes-validations:
                              - message: remove restartPolicyRules; to try again after
                                  a failure, set spec.retry.limit
                                rule: "false"
                            securityContext:
                              nullable: true
                              properties:
                                allowPrivilegeEscalation:
                                  nullable: true
                                  type: boolean
                                appArmorProfile:
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      nullable: true
                                      type: string
                                    type:
                                      type: string
                                  required:
                                  - type
                                  type: object
                                capabilities:
                                  nullable: true
                                  properties:
                                    add:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    drop:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                privileged:
                                  nullable: true
                                  type: boolean
                                procMount:
                                  nullable: true
                                  type: string
                                readOnlyRootFilesystem:
                                  nullable: true
                                  type: boolean
                                runAsGroup:
                                  format: int64
                                  nullable: true
                                  type: integer
                                runAsNonRoot:
                                  nullable: true
                                  type: boolean
                                runAsUser:
                                  format: int64
                                  nullable: true
                                  type: integer
                                seLinuxOptions:
                                  nullable: true
                                  properties:
                                    level:
                                      nullable: true
                                      type: string
                                    role:
                                      nullable: true
                                      type: string
                                    type:
                                      nullable: true
                                      type: string
                                    user:
                                      nullable: true
                                      type: string
                                  type: object
                                seccompProfile:
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      nullable: true
                                      type: string
                                    type:
                                      type: string
                                  required:
                                  - type
                                  type: object
                                windowsOptions:
                                  nullable: true
                                  properties:
                                    gmsaCredentialSpec:
                                      nullable: true
                                      type: string
                                    gmsaCredentialSpecName:
                                      nullable: true
                                      type: string
                                    hostProcess:
                                      nullable: true
                                      type: boolean
                                    runAsUserName:
                                      nullable: true
                                      type: string
                                  type: object
                              type: object
                              x-kubernetes-validations:
                              - message: write a whole number in each integer field
                                rule: type(self == self) == bool
                            startupProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                failureThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    service:
                                      default: ""
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                              type: object
                              x-kubernetes-validations:
                              - message: write a whole number in each integer field
                                rule: type(self == self) == bool
                            stdin:
                              nullable: true
                              type: boolean
                            stdinOnce:
                              nullable: true
                              type: boolean
                            terminationMessagePath:
                              nullable: true
                              type: string
                            terminationMessagePolicy:
                              nullable: true
                              type: string
                            tty:
                              nullable: true
                              type: boolean
                            volumeDevices:
                              items:
                                properties:
                                  devicePath:
                                    type: string
                                  name:
                                    type: string
                                required:
                                - devicePath
                                - name
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-map-keys:
                              - devicePath
                              x-kubernetes-list-type: map
                            volumeMounts:
                              items:
                                properties:
                                  bindMountOptions:
                                    items:
                                      type: string
                                    nullable: true
                                    type: array
                                    x-kubernetes-list-type: set
                                  mountPath:
                                    type: string
                                  mountPropagation:
                                    nullable: true
                                    type: string
                                  name:
                                    type: string
                                  readOnly:
                                    nullable: true
                                    type: boolean
                                  recursiveReadOnly:
                                    nullable: true
                                    type: string
                                  subPath:
                                    nullable: true
                                    type: string
                                  subPathExpr:
                                    nullable: true
                                    type: string
                                required:
                                - mountPath
                                - name
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-map-keys:
                              - mountPath
                              x-kubernetes-list-type: map
                            workingDir:
                              nullable: true
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      dnsConfig:
                        nullable: true
                        properties:
                          nameservers:
                            items:
                              type: string
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                          options:
                            items:
                              properties:
                                name:
                                  nullable: true
                                  type: string
                                value:
                                  nullable: true
                                  type: string
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                          searches:
                            items:
                              type: string
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                        type: object
                      dnsPolicy:
                        nullable: true
                        type: string
                      enableServiceLinks:
                        nullable: true
                        type: boolean
                      ephemeralContainers:
                        items:
                          properties:
                            args:
                              items:
                                type: string
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            command:
                              items:
                                type: string
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            env:
                              items:
                                properties:
                                  name:
                                    type: string
                                  value:
                                    nullable: true
                                    type: string
                                  valueFrom:
                                    nullable: true
                                    properties:
                                      configMapKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                        required:
                                        - key
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      fieldRef:
                                        nullable: true
                                        properties:
                                          apiVersion:
                                            nullable: true
                                            type: string
                                          fieldPath:
                                            type: string
                                        required:
                                        - fieldPath
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      fileKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            type: string
                                          optional:
                                            default: false
                                            type: boolean
                                          path:
                                            type: string
                                          volumeName:
                                            type: string
                                        required:
                                        - key
                                        - path
                                        - volumeName
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      resourceFieldRef:
                                        nullable: true
                                        properties:
                                          containerName:
                                            nullable: true
                                            type: string
                                          divisor:
                                            maxItems: 0
                                            maxLength: 64
                                            maxProperties: 0
                                            minItems: 1
                                            minProperties: 1
                                            not:
                                              enum:
                                              - true
                                              - false
                                            nullable: true
                                            pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                                            x-kubernetes-preserve-unknown-fields: true
                                          resource:
                                            type: string
                                        required:
                                        - resource
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      secretKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                        required:
                                        - key
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            envFrom:
                              items:
                                properties:
                                  configMapRef:
                                    nullable: true
                                    properties:
                                      name:
                                        default: ""
                                        type: string
                                      optional:
                                        nullable: true
                                        type: boolean
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  prefix:
                                    nullable: true
                                    type: string
                                  secretRef:
                                    nullable: true
                                    properties:
                                      name:
                                        default: ""
                                        type: string
                                      optional:
                                        nullable: true
                                        type: boolean
                                    type: object
                                    x-kubernetes-map-type: atomic
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            image:
                              nullable: true
                              type: string
                            imagePullPolicy:
                              nullable: true
                              type: string
                            lifecycle:
                              nullable: true
                              properties:
                                postStart:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          nullable: true
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          nullable: true
                                          type: string
                                        scheme:
                                          nullable: true
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    sleep:
                                      nullable: true
                                      properties:
                                        seconds:
                                          format: int64
                                          nullable: true
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                  type: object
                                preStop:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          nullable: true
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          nullable: true
                                          type: string
                                        scheme:
                                          nullable: true
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    sleep:
                                      nullable: true
                                      properties:
                                        seconds:
                                          format: int64
                                          nullable: true
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                  type: object
                                stopSignal:
                                  nullable: true
                                  type: string
                              type: object
                            livenessProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                failureThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    service:
                                      default: ""
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                              type: object
                            name:
                              type: string
                            ports:
                              items:
                                properties:
                                  containerPort:
                                    format: int32
                                    maximum: 2147483647
                                    minimum: -2147483648
                                    type: integer
                                  hostIP:
                                    nullable: true
                                    type: string
                                  hostPort:
                                    format: int32
                                    maximum: 2147483647
                                    minimum: -2147483648
                                    nullable: true
                                    type: integer
                                  name:
                                    nullable: true
                                    type: string
                                  protocol:
                                    default: TCP
                                    type: string
                                required:
                                - containerPort
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            readinessProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                failureThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    service:
                                      default: ""
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                              type: object
                            resizePolicy:
                              items:
                                properties:
                                  resourceName:
                                    type: string
                                  restartPolicy:
                                    type: string
                                required:
                                - resourceName
                                - restartPolicy
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            resources:
                              nullable: true
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        nullable: true
                                        type: string
                                    required:
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                limits:
                                  additionalProperties:
                                    maxItems: 0
                                    maxLength: 64
                                    maxProperties: 0
                                    minItems: 1
                                    minProperties: 1
                                    not:
                                      enum:
                                      - true
                                      - false
                                    pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  type: object
                                requests:
                                  additionalProperties:
                                    maxItems: 0
                                    maxLength: 64
                                    maxProperties: 0
                                    minItems: 1
                                    minProperties: 1
                                    not:
                                      enum:
                                      - true
                                      - false
                                    pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  type: object
                              type: object
                            restartPolicy:
                              nullable: true
                              type: string
                            restartPolicyRules:
                              items:
                                properties:
                                  action:
                                    type: string
                                  exitCodes:
                                    nullable: true
                                    properties:
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        nullable: true
                                        type: array
                                        x-kubernetes-list-type: set
                                    required:
                                    - operator
                                    type: object
                                required:
                                - action
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            securityContext:
                              nullable: true
                              properties:
                                allowPrivilegeEscalation:
                                  nullable: true
                                  type: boolean
                                appArmorProfile:
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      nullable: true
                                      type: string
                                    type:
                                      type: string
                                  required:
                                  - type
                                  type: object
                                capabilities:
                                  nullable: true
                                  properties:
                                    add:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    drop:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                privileged:
                                  nullable: true
                                  type: boolean
                                procMount:
                                  nullable: true
                                  type: string
                                readOnlyRootFilesystem:
                                  nullable: true
                                  type: boolean
                                runAsGroup:
                                  format: int64
                                  nullable: true
                                  type: integer
                                runAsNonRoot:
                                  nullable: true
                                  type: boolean
                                runAsUser:
                                  format: int64
                                  nullable: true
                                  type: integer
                                seLinuxOptions:
                                  nullable: true
                                  properties:
                                    level:
                                      nullable: true
                                      type: string
                                    role:
                                      nullable: true
                                      type: string
                                    type:
                                      nullable: true
                                      type: string
                                    user:
                                      nullable: true
                                      type: string
                                  type: object
                                seccompProfile:
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      nullable: true
                                      type: string
                                    type:
                                      type: string
                                  required:
                                  - type
                                  type: object
                                windowsOptions:
                                  nullable: true
                                  properties:
                                    gmsaCredentialSpec:
                                      nullable: true
                                      type: string
                                    gmsaCredentialSpecName:
                                      nullable: true
                                      type: string
                                    hostProcess:
                                      nullable: true
                                      type: boolean
                                    runAsUserName:
                                      nullable: true
                                      type: string
                                  type: object
                              type: object
                            startupProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                failureThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    service:
                                      default: ""
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                              type: object
                            stdin:
                              nullable: true
                              type: boolean
                            stdinOnce:
                              nullable: true
                              type: boolean
                            targetContainerName:
                              nullable: true
                              type: string
                            terminationMessagePath:
                              nullable: true
                              type: string
                            terminationMessagePolicy:
                              nullable: true
                              type: string
                            tty:
                              nullable: true
                              type: boolean
                            volumeDevices:
                              items:
                                properties:
                                  devicePath:
                                    type: string
                                  name:
                                    type: string
                                required:
                                - devicePath
                                - name
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-map-keys:
                              - devicePath
                              x-kubernetes-list-type: map
                            volumeMounts:
                              items:
                                properties:
                                  bindMountOptions:
                                    items:
                                      type: string
                                    nullable: true
                                    type: array
                                    x-kubernetes-list-type: set
                                  mountPath:
                                    type: string
                                  mountPropagation:
                                    nullable: true
                                    type: string
                                  name:
                                    type: string
                                  readOnly:
                                    nullable: true
                                    type: boolean
                                  recursiveReadOnly:
                                    nullable: true
                                    type: string
                                  subPath:
                                    nullable: true
                                    type: string
                                  subPathExpr:
                                    nullable: true
                                    type: string
                                required:
                                - mountPath
                                - name
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-map-keys:
                              - mountPath
                              x-kubernetes-list-type: map
                            workingDir:
                              nullable: true
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      evictionResponders:
                        items:
                          properties:
                            name:
                              minLength: 1
                              type: string
                            priority:
                              format: int32
                              maximum: 100000
                              minimum: 0
                              type: integer
                              x-kubernetes-validations:
                              - message: write a whole number in each integer field
                                rule: type(self == self) == bool
                          required:
                          - name
                          - priority
                          type: object
                          x-kubernetes-map-type: atomic
                        maxItems: 10
                        nullable: true
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      hostAliases:
                        items:
                          properties:
                            hostnames:
                              items:
                                type: string
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            ip:
                              type: string
                          required:
                          - ip
                          type: object
                        nullable: true
                        type: array
                        x-kubernetes-list-type: atomic
                      hostIPC:
                        nullable: true
                        type: boolean
                      hostNetwork:
                        nullable: true
                        type: boolean
                      hostPID:
                        nullable: true
                        type: boolean
                      hostUsers:
                        nullable: true
                        type: boolean
                      hostname:
                        nullable: true
                        type: string
                      hostnameOverride:
                        nullable: true
                        type: string
                      imagePullSecrets:
                        items:
                          properties:
                            name:
                              default: ""
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        nullable: true
                        type: array
                        x-kubernetes-list-type: atomic
                      initContainers:
                        items:
                          properties:
                            args:
                              items:
                                type: string
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            command:
                              items:
                                type: string
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            env:
                              items:
                                properties:
                                  name:
                                    type: string
                                  value:
                                    nullable: true
                                    type: string
                                  valueFrom:
                                    nullable: true
                                    properties:
                                      configMapKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                        required:
                                        - key
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      fieldRef:
                                        nullable: true
                                        properties:
                                          apiVersion:
                                            nullable: true
                                            type: string
                                          fieldPath:
                                            type: string
                                        required:
                                        - fieldPath
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      fileKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            type: string
                                          optional:
                                            default: false
                                            type: boolean
                                          path:
                                            type: string
                                          volumeName:
                                            type: string
                                        required:
                                        - key
                                        - path
                                        - volumeName
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      resourceFieldRef:
                                        nullable: true
                                        properties:
                                          containerName:
                                            nullable: true
                                            type: string
                                          divisor:
                                            maxItems: 0
                                            maxLength: 64
                                            maxProperties: 0
                                            minItems: 1
                                            minProperties: 1
                                            not:
                                              enum:
                                              - true
                                              - false
                                            nullable: true
                                            pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                                            x-kubernetes-preserve-unknown-fields: true
                                          resource:
                                            type: string
                                        required:
                                        - resource
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      secretKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                        required:
                                        - key
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            envFrom:
                              items:
                                properties:
                                  configMapRef:
                                    nullable: true
                                    properties:
                                      name:
                                        default: ""
                                        type: string
                                      optional:
                                        nullable: true
                                        type: boolean
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  prefix:
                                    nullable: true
                                    type: string
                                  secretRef:
                                    nullable: true
                                    properties:
                                      name:
                                        default: ""
                                        type: string
                                      optional:
                                        nullable: true
                                        type: boolean
                                    type: object
                                    x-kubernetes-map-type: atomic
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            image:
                              nullable: true
                              type: string
                            imagePullPolicy:
                              nullable: true
                              type: string
                            lifecycle:
                              nullable: true
                              properties:
                                postStart:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          nullable: true
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          nullable: true
                                          type: string
                                        scheme:
                                          nullable: true
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    sleep:
                                      nullable: true
                                      properties:
                                        seconds:
                                          format: int64
                                          nullable: true
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                  type: object
                                preStop:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        path:
                                          nullable: true
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          nullable: true
                                          type: string
                                        scheme:
                                          nullable: true
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    sleep:
                                      nullable: true
                                      properties:
                                        seconds:
                                          format: int64
                                          nullable: true
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                  type: object
                                stopSignal:
                                  nullable: true
                                  type: string
                              type: object
                            livenessProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                failureThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    service:
                                      default: ""
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                              type: object
                            name:
                              type: string
                            ports:
                              items:
                                properties:
                                  containerPort:
                                    format: int32
                                    maximum: 2147483647
                                    minimum: -2147483648
                                    type: integer
                                  hostIP:
                                    nullable: true
                                    type: string
                                  hostPort:
                                    format: int32
                                    maximum: 2147483647
                                    minimum: -2147483648
                                    nullable: true
                                    type: integer
                                  name:
                                    nullable: true
                                    type: string
                                  protocol:
                                    default: TCP
                                    type: string
                                required:
                                - containerPort
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            readinessProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                failureThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    service:
                                      default: ""
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                              type: object
                            resizePolicy:
                              items:
                                properties:
                                  resourceName:
                                    type: string
                                  restartPolicy:
                                    type: string
                                required:
                                - resourceName
                                - restartPolicy
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            resources:
                              nullable: true
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        nullable: true
                                        type: string
                                    required:
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - name
                                  x-kubernetes-list-type: map
                                limits:
                                  additionalProperties:
                                    maxItems: 0
                                    maxLength: 64
                                    maxProperties: 0
                                    minItems: 1
                                    minProperties: 1
                                    not:
                                      enum:
                                      - true
                                      - false
                                    pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  type: object
                                requests:
                                  additionalProperties:
                                    maxItems: 0
                                    maxLength: 64
                                    maxProperties: 0
                                    minItems: 1
                                    minProperties: 1
                                    not:
                                      enum:
                                      - true
                                      - false
                                    pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  type: object
                              type: object
                            restartPolicy:
                              nullable: true
                              type: string
                              x-kubernetes-validations:
                              - message: remove restartPolicy OnFailure; to try again
                                  after a failure, set spec.retry.limit
                                rule: self != 'OnFailure'
                            restartPolicyRules:
                              items:
                                properties:
                                  action:
                                    type: string
                                  exitCodes:
                                    nullable: true
                                    properties:
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          format: int32
                                          maximum: 2147483647
                                          minimum: -2147483648
                                          type: integer
                                        nullable: true
                                        type: array
                                        x-kubernetes-list-type: set
                                    required:
                                    - operator
                                    type: object
                                required:
                                - action
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                              x-kubernetes-validations:
                              - message: remove restartPolicyRules; to try again after
                                  a failure, set spec.retry.limit
                                rule: "false"
                            securityContext:
                              nullable: true
                              properties:
                                allowPrivilegeEscalation:
                                  nullable: true
                                  type: boolean
                                appArmorProfile:
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      nullable: true
                                      type: string
                                    type:
                                      type: string
                                  required:
                                  - type
                                  type: object
                                capabilities:
                                  nullable: true
                                  properties:
                                    add:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    drop:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                privileged:
                                  nullable: true
                                  type: boolean
                                procMount:
                                  nullable: true
                                  type: string
                                readOnlyRootFilesystem:
                                  nullable: true
                                  type: boolean
                                runAsGroup:
                                  format: int64
                                  nullable: true
                                  type: integer
                                runAsNonRoot:
                                  nullable: true
                                  type: boolean
                                runAsUser:
                                  format: int64
                                  nullable: true
                                  type: integer
                                seLinuxOptions:
                                  nullable: true
                                  properties:
                                    level:
                                      nullable: true
                                      type: string
                                    role:
                                      nullable: true
                                      type: string
                                    type:
                                      nullable: true
                                      type: string
                                    user:
                                      nullable: true
                                      type: string
                                  type: object
                                seccompProfile:
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      nullable: true
                                      type: string
                                    type:
                                      type: string
                                  required:
                                  - type
                                  type: object
                                windowsOptions:
                                  nullable: true
                                  properties:
                                    gmsaCredentialSpec:
                                      nullable: true
                                      type: string
                                    gmsaCredentialSpecName:
                                      nullable: true
                                      type: string
                                    hostProcess:
                                      nullable: true
                                      type: boolean
                                    runAsUserName:
                                      nullable: true
                                      type: string
                                  type: object
                              type: object
                            startupProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                failureThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      type: integer
                                    service:
                                      default: ""
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      maximum: 2147483647
                                      minimum: -2147483648
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                              type: object
                            stdin:
                              nullable: true
                              type: boolean
                            stdinOnce:
                              nullable: true
                              type: boolean
                            terminationMessagePath:
                              nullable: true
                              type: string
                            terminationMessagePolicy:
                              nullable: true
                              type: string
                            tty:
                              nullable: true
                              type: boolean
                            volumeDevices:
                              items:
                                properties:
                                  devicePath:
                                    type: string
                                  name:
                                    type: string
                                required:
                                - devicePath
                                - name
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-map-keys:
                              - devicePath
                              x-kubernetes-list-type: map
                            volumeMounts:
                              items:
                                properties:
                                  bindMountOptions:
                                    items:
                                      type: string
                                    nullable: true
                                    type: array
                                    x-kubernetes-list-type: set
                                  mountPath:
                                    type: string
                                  mountPropagation:
                                    nullable: true
                                    type: string
                                  name:
                                    type: string
                                  readOnly:
                                    nullable: true
                                    type: boolean
                                  recursiveReadOnly:
                                    nullable: true
                                    type: string
                                  subPath:
                                    nullable: true
                                    type: string
                                  subPathExpr:
                                    nullable: true
                                    type: string
                                required:
                                - mountPath
                                - name
                                type: object
                              nullable: true
                              type: array
                              x-kubernetes-list-map-keys:
                              - mountPath
                              x-kubernetes-list-type: map
                            workingDir:
                              nullable: true
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      nodeName:
                        nullable: true
                        type: string
                      nodeSelector:
                        additionalProperties:
                          type: string
                        nullable: true
                        type: object
                        x-kubernetes-map-type: atomic
                      os:
                        nullable: true
                        properties:
                          name:
                            type: string
                        required:
                        - name
                        type: object
                      overhead:
                        additionalProperties:
                          maxItems: 0
                          maxLength: 64
                          maxProperties: 0
                          minItems: 1
                          minProperties: 1
                          not:
                            enum:
                            - true
                            - false
                          pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                          x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        type: object
                      preemptionPolicy:
                        nullable: true
                        type: string
                      priority:
                        format: int32
                        maximum: 2147483647
                        minimum: -2147483648
                        nullable: true
                        type: integer
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      priorityClassName:
                        nullable: true
                        type: string
                      readinessGates:
                        items:
                          properties:
                            conditionType:
                              type: string
                          required:
                          - conditionType
                          type: object
                        nullable: true
                        type: array
                        x-kubernetes-list-type: atomic
                      resourceClaims:
                        items:
                          properties:
                            name:
                              type: string
                            resourceClaimName:
                              nullable: true
                              type: string
                            resourceClaimTemplateName:
                              nullable: true
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      resources:
                        nullable: true
                        properties:
                          claims:
                            items:
                              properties:
                                name:
                                  type: string
                                request:
                                  nullable: true
                                  type: string
                              required:
                              - name
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          limits:
                            additionalProperties:
                              maxItems: 0
                              maxLength: 64
                              maxProperties: 0
                              minItems: 1
                              minProperties: 1
                              not:
                                enum:
                                - true
                                - false
                              pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                              x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            type: object
                          requests:
                            additionalProperties:
                              maxItems: 0
                              maxLength: 64
                              maxProperties: 0
                              minItems: 1
                              minProperties: 1
                              not:
                                enum:
                                - true
                                - false
                              pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                              x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            type: object
                        type: object
                      restartPolicy:
                        nullable: true
                        type: string
                        x-kubernetes-validations:
                        - message: must be Never or left out, so that the runner cannot
                            start twice; to try again after a failure, set spec.retry.limit
                          rule: self in ['', 'Never']
                      runtimeClassName:
                        nullable: true
                        type: string
                      schedulerName:
                        nullable: true
                        type: string
                      schedulingGates:
                        items:
                          properties:
                            name:
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      schedulingGroup:
                        nullable: true
                        properties:
                          podGroupName:
                            nullable: true
                            type: string
                        type: object
                      securityContext:
                        nullable: true
                        properties:
                          appArmorProfile:
                            nullable: true
                            properties:
                              localhostProfile:
                                nullable: true
                                type: string
                              type:
                                type: string
                            required:
                            - type
                            type: object
                          fsGroup:
                            format: int64
                            nullable: true
                            type: integer
                            x-kubernetes-validations:
                            - message: write a whole number in each integer field
                              rule: type(self == self) == bool
                          fsGroupChangePolicy:
                            nullable: true
                            type: string
                          runAsGroup:
                            format: int64
                            nullable: true
                            type: integer
                            x-kubernetes-validations:
                            - message: write a whole number in each integer field
                              rule: type(self == self) == bool
                          runAsNonRoot:
                            nullable: true
                            type: boolean
                          runAsUser:
                            format: int64
                            nullable: true
                            type: integer
                            x-kubernetes-validations:
                            - message: write a whole number in each integer field
                              rule: type(self == self) == bool
                          seLinuxChangePolicy:
                            nullable: true
                            type: string
                          seLinuxOptions:
                            nullable: true
                            properties:
                              level:
                                nullable: true
                                type: string
                              role:
                                nullable: true
                                type: string
                              type:
                                nullable: true
                                type: string
                              user:
                                nullable: true
                                type: string
                            type: object
                          seccompProfile:
                            nullable: true
                            properties:
                              localhostProfile:
                                nullable: true
                                type: string
                              type:
                                type: string
                            required:
                            - type
                            type: object
                          supplementalGroups:
                            items:
                              format: int64
                              type: integer
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                            x-kubernetes-validations:
                            - message: write a whole number in each integer field
                              rule: type(self == self) == bool
                          supplementalGroupsPolicy:
                            nullable: true
                            type: string
                          sysctls:
                            items:
                              properties:
                                name:
                                  type: string
                                value:
                                  nullable: true
                                  type: string
                              required:
                              - name
                              type: object
                            nullable: true
                            type: array
                            x-kubernetes-list-type: atomic
                          windowsOptions:
                            nullable: true
                            properties:
                              gmsaCredentialSpec:
                                nullable: true
                                type: string
                              gmsaCredentialSpecName:
                                nullable: true
                                type: string
                              hostProcess:
                                nullable: true
                                type: boolean
                              runAsUserName:
                                nullable: true
                                type: string
                            type: object
                        type: object
                      serviceAccount:
                        nullable: true
                        type: string
                      serviceAccountName:
                        nullable: true
                        type: string
                      setHostnameAsFQDN:
                        nullable: true
                        type: boolean
                      shareProcessNamespace:
                        nullable: true
                        type: boolean
                      subdomain:
                        nullable: true
                        type: string
                      terminationGracePeriodSeconds:
                        format: int64
                        nullable: true
                        type: integer
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      tolerations:
                        items:
                          properties:
                            effect:
                              nullable: true
                              type: string
                            key:
                              nullable: true
                              type: string
                            operator:
                              nullable: true
                              type: string
                            tolerationSeconds:
                              format: int64
                              nullable: true
                              type: integer
                            value:
                              nullable: true
                              type: string
                          type: object
                        nullable: true
                        type: array
                        x-kubernetes-list-type: atomic
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      topologySpreadConstraints:
                        items:
                          properties:
                            labelSelector:
                              nullable: true
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        nullable: true
                                        type: array
                                        x-kubernetes-list-type: atomic
                                    required:
                                    - key
                                    - operator
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  nullable: true
                                  type: object
                              type: object
                              x-kubernetes-map-type: atomic
                            matchLabelKeys:
                              items:
                                type: string
                              nullable: true
                              type: array
                              x-kubernetes-list-type: atomic
                            maxSkew:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            minDomains:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              nullable: true
                              type: integer
                            nodeAffinityPolicy:
                              nullable: true
                              type: string
                            nodeTaintsPolicy:
                              nullable: true
                              type: string
                            topologyKey:
                              type: string
                            whenUnsatisfiable:
                              type: string
                          required:
                          - maxSkew
                          - topologyKey
                          - whenUnsatisfiable
                          type: object
                        nullable: true
                        type: array
                        x-kubernetes-list-map-keys:
                        - topologyKey
                        - whenUnsatisfiable
                        x-kubernetes-list-type: map
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      volumes:
                        items:
                          properties:
                            awsElasticBlockStore:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                partition:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                readOnly:
                                  nullable: true
                                  type: boolean
                                volumeID:
                                  type: string
                              required:
                              - volumeID
                              type: object
                            azureDisk:
                              nullable: true
                              properties:
                                cachingMode:
                                  nullable: true
                                  type: string
                                diskName:
                                  type: string
                                diskURI:
                                  type: string
                                fsType:
                                  default: ext4
                                  type: string
                                kind:
                                  nullable: true
                                  type: string
                                readOnly:
                                  default: false
                                  type: boolean
                              required:
                              - diskName
                              - diskURI
                              type: object
                            azureFile:
                              nullable: true
                              properties:
                                readOnly:
                                  nullable: true
                                  type: boolean
                                secretName:
                                  type: string
                                shareName:
                                  type: string
                              required:
                              - secretName
                              - shareName
                              type: object
                            cephfs:
                              nullable: true
                              properties:
                                monitors:
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                path:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                                secretFile:
                                  nullable: true
                                  type: string
                                secretRef:
                                  nullable: true
                                  properties:
                                    name:
                                      default: ""
                                      type: string
                                  type: object
                                  x-kubernetes-map-type: atomic
                                user:
                                  nullable: true
                                  type: string
                              required:
                              - monitors
                              type: object
                            cinder:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  nullable: true
                                  properties:
                                    name:
                                      default: ""
                                      type: string
                                  type: object
                                  x-kubernetes-map-type: atomic
                                volumeID:
                                  type: string
                              required:
                              - volumeID
                              type: object
                            configMap:
                              nullable: true
                              properties:
                                defaultMode:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                defaultUser:
                                  format: int64
                                  nullable: true
                                  type: integer
                                items:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      mode:
                                        format: int32
                                        maximum: 2147483647
                                        minimum: -2147483648
                                        nullable: true
                                        type: integer
                                      path:
                                        type: string
                                      user:
                                        format: int64
                                        nullable: true
                                        type: integer
                                    required:
                                    - key
                                    - path
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                name:
                                  default: ""
                                  type: string
                                optional:
                                  nullable: true
                                  type: boolean
                              type: object
                              x-kubernetes-map-type: atomic
                            csi:
                              nullable: true
                              properties:
                                driver:
                                  type: string
                                fsType:
                                  nullable: true
                                  type: string
                                nodePublishSecretRef:
                                  nullable: true
                                  properties:
                                    name:
                                      default: ""
                                      type: string
                                  type: object
                                  x-kubernetes-map-type: atomic
                                readOnly:
                                  nullable: true
                                  type: boolean
                                volumeAttributes:
                                  additionalProperties:
                                    type: string
                                  nullable: true
                                  type: object
                              required:
                              - driver
                              type: object
                            downwardAPI:
                              nullable: true
                              properties:
                                defaultMode:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                defaultUser:
                                  format: int64
                                  nullable: true
                                  type: integer
                                items:
                                  items:
                                    properties:
                                      fieldRef:
                                        nullable: true
                                        properties:
                                          apiVersion:
                                            nullable: true
                                            type: string
                                          fieldPath:
                                            type: string
                                        required:
                                        - fieldPath
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      mode:
                                        format: int32
                                        maximum: 2147483647
                                        minimum: -2147483648
                                        nullable: true
                                        type: integer
                                      path:
                                        type: string
                                      resourceFieldRef:
                                        nullable: true
                                        properties:
                                          containerName:
                                            nullable: true
                                            type: string
                                          divisor:
                                            maxItems: 0
                                            maxLength: 64
                                            maxProperties: 0
                                            minItems: 1
                                            minProperties: 1
                                            not:
                                              enum:
                                              - true
                                              - false
                                            nullable: true
                                            pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                                            x-kubernetes-preserve-unknown-fields: true
                                          resource:
                                            type: string
                                        required:
                                        - resource
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      user:
                                        format: int64
                                        nullable: true
                                        type: integer
                                    required:
                                    - path
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                              type: object
                            emptyDir:
                              nullable: true
                              properties:
                                medium:
                                  nullable: true
                                  type: string
                                mode:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                sizeLimit:
                                  maxItems: 0
                                  maxLength: 64
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                    - true
                                    - false
                                  nullable: true
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                            ephemeral:
                              nullable: true
                              properties:
                                volumeClaimTemplate:
                                  nullable: true
                                  properties:
                                    metadata:
                                      nullable: true
                                      properties:
                                        annotations:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                        creationTimestamp:
                                          format: date-time
                                          maxItems: 0
                                          minItems: 1
                                          nullable: true
                                          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                                          type: string
                                        deletionGracePeriodSeconds:
                                          format: int64
                                          nullable: true
                                          type: integer
                                        deletionTimestamp:
                                          format: date-time
                                          maxItems: 0
                                          minItems: 1
                                          nullable: true
                                          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                                          type: string
                                        finalizers:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        generateName:
                                          nullable: true
                                          type: string
                                        generation:
                                          format: int64
                                          nullable: true
                                          type: integer
                                        labels:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                        name:
                                          nullable: true
                                          type: string
                                        namespace:
                                          nullable: true
                                          type: string
                                        ownerReferences:
                                          items:
                                            properties:
                                              apiVersion:
                                                nullable: true
                                                type: string
                                              blockOwnerDeletion:
                                                nullable: true
                                                type: boolean
                                              controller:
                                                nullable: true
                                                type: boolean
                                              kind:
                                                nullable: true
                                                type: string
                                              name:
                                                nullable: true
                                                type: string
                                              uid:
                                                nullable: true
                                                type: string
                                            type: object
                                          nullable: true
                                          type: array
                                        resourceVersion:
                                          nullable: true
                                          type: string
                                        selfLink:
                                          nullable: true
                                          type: string
                                        uid:
                                          nullable: true
                                          type: string
                                      type: object
                                    spec:
                                      properties:
                                        accessModes:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        dataSource:
                                          nullable: true
                                          properties:
                                            apiGroup:
                                              nullable: true
                                              type: string
                                            kind:
                                              type: string
                                            name:
                                              type: string
                                          required:
                                          - kind
                                          - name
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        dataSourceRef:
                                          nullable: true
                                          properties:
                                            apiGroup:
                                              nullable: true
                                              type: string
                                            kind:
                                              type: string
                                            name:
                                              type: string
                                            namespace:
                                              nullable: true
                                              type: string
                                          required:
                                          - kind
                                          - name
                                          type: object
                                        resources:
                                          nullable: true
                                          properties:
                                            limits:
                                              additionalProperties:
                                                maxItems: 0
                                                maxLength: 64
                                                maxProperties: 0
                                                minItems: 1
                                                minProperties: 1
                                                not:
                                                  enum:
                                                  - true
                                                  - false
                                                pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                                                x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                              type: object
                                            requests:
                                              additionalProperties:
                                                maxItems: 0
                                                maxLength: 64
                                                maxProperties: 0
                                                minItems: 1
                                                minProperties: 1
                                                not:
                                                  enum:
                                                  - true
                                                  - false
                                                pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                                                x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                              type: object
                                          type: object
                                        selector:
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                    x-kubernetes-list-type: atomic
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              nullable: true
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        storageClassName:
                                          nullable: true
                                          type: string
                                        volumeAttributesClassName:
                                          nullable: true
                                          type: string
                                        volumeMode:
                                          nullable: true
                                          type: string
                                        volumeName:
                                          nullable: true
                                          type: string
                                      type: object
                                  required:
                                  - spec
                                  type: object
                              type: object
                            fc:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                lun:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                readOnly:
                                  nullable: true
                                  type: boolean
                                targetWWNs:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                wwids:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                              type: object
                            flexVolume:
                              nullable: true
                              properties:
                                driver:
                                  type: string
                                fsType:
                                  nullable: true
                                  type: string
                                options:
                                  additionalProperties:
                                    type: string
                                  nullable: true
                                  type: object
                                readOnly:
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  nullable: true
                                  properties:
                                    name:
                                      default: ""
                                      type: string
                                  type: object
                                  x-kubernetes-map-type: atomic
                              required:
                              - driver
                              type: object
                            flocker:
                              nullable: true
                              properties:
                                datasetName:
                                  nullable: true
                                  type: string
                                datasetUUID:
                                  nullable: true
                                  type: string
                              type: object
                            gcePersistentDisk:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                partition:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                pdName:
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                              required:
                              - pdName
                              type: object
                            gitRepo:
                              nullable: true
                              properties:
                                directory:
                                  nullable: true
                                  type: string
                                repository:
                                  type: string
                                revision:
                                  nullable: true
                                  type: string
                              required:
                              - repository
                              type: object
                            glusterfs:
                              nullable: true
                              properties:
                                endpoints:
                                  type: string
                                path:
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                              required:
                              - endpoints
                              - path
                              type: object
                            hostPath:
                              nullable: true
                              properties:
                                path:
                                  type: string
                                type:
                                  nullable: true
                                  type: string
                              required:
                              - path
                              type: object
                            image:
                              nullable: true
                              properties:
                                pullPolicy:
                                  nullable: true
                                  type: string
                                reference:
                                  nullable: true
                                  type: string
                              type: object
                            iscsi:
                              nullable: true
                              properties:
                                chapAuthDiscovery:
                                  nullable: true
                                  type: boolean
                                chapAuthSession:
                                  nullable: true
                                  type: boolean
                                fsType:
                                  nullable: true
                                  type: string
                                initiatorName:
                                  nullable: true
                                  type: string
                                iqn:
                                  type: string
                                iscsiInterface:
                                  default: default
                                  type: string
                                lun:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                portals:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                readOnly:
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  nullable: true
                                  properties:
                                    name:
                                      default: ""
                                      type: string
                                  type: object
                                  x-kubernetes-map-type: atomic
                                targetPortal:
                                  type: string
                              required:
                              - iqn
                              - targetPortal
                              type: object
                            name:
                              type: string
                            nfs:
                              nullable: true
                              properties:
                                path:
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                                server:
                                  type: string
                              required:
                              - path
                              - server
                              type: object
                            persistentVolumeClaim:
                              nullable: true
                              properties:
                                claimName:
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                              required:
                              - claimName
                              type: object
                            photonPersistentDisk:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                pdID:
                                  type: string
                              required:
                              - pdID
                              type: object
                            portworxVolume:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                                volumeID:
                                  type: string
                              required:
                              - volumeID
                              type: object
                            projected:
                              nullable: true
                              properties:
                                defaultMode:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                defaultUser:
                                  format: int64
                                  nullable: true
                                  type: integer
                                sources:
                                  items:
                                    properties:
                                      clusterTrustBundle:
                                        nullable: true
                                        properties:
                                          labelSelector:
                                            nullable: true
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      nullable: true
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                  required:
                                                  - key
                                                  - operator
                                                  type: object
                                                nullable: true
                                                type: array
                                                x-kubernetes-list-type: atomic
                                              matchLabels:
                                                additionalProperties:
                                                  type: string
                                                nullable: true
                                                type: object
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          name:
                                            nullable: true
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                          path:
                                            type: string
                                          signerName:
                                            nullable: true
                                            type: string
                                          user:
                                            format: int64
                                            nullable: true
                                            type: integer
                                        required:
                                        - path
                                        type: object
                                      configMap:
                                        nullable: true
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                mode:
                                                  format: int32
                                                  maximum: 2147483647
                                                  minimum: -2147483648
                                                  nullable: true
                                                  type: integer
                                                path:
                                                  type: string
                                                user:
                                                  format: int64
                                                  nullable: true
                                                  type: integer
                                              required:
                                              - key
                                              - path
                                              type: object
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: atomic
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      downwardAPI:
                                        nullable: true
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                fieldRef:
                                                  nullable: true
                                                  properties:
                                                    apiVersion:
                                                      nullable: true
                                                      type: string
                                                    fieldPath:
                                                      type: string
                                                  required:
                                                  - fieldPath
                                                  type: object
                                                  x-kubernetes-map-type: atomic
                                                mode:
                                                  format: int32
                                                  maximum: 2147483647
                                                  minimum: -2147483648
                                                  nullable: true
                                                  type: integer
                                                path:
                                                  type: string
                                                resourceFieldRef:
                                                  nullable: true
                                                  properties:
                                                    containerName:
                                                      nullable: true
                                                      type: string
                                                    divisor:
                                                      maxItems: 0
                                                      maxLength: 64
                                                      maxProperties: 0
                                                      minItems: 1
                                                      minProperties: 1
                                                      not:
                                                        enum:
                                                        - true
                                                        - false
                                                      nullable: true
                                                      pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$
                                                      x-kubernetes-preserve-unknown-fields: true
                                                    resource:
                                                      type: string
                                                  required:
                                                  - resource
                                                  type: object
                                                  x-kubernetes-map-type: atomic
                                                user:
                                                  format: int64
                                                  nullable: true
                                                  type: integer
                                              required:
                                              - path
                                              type: object
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        type: object
                                      podCertificate:
                                        nullable: true
                                        properties:
                                          certificateChainPath:
                                            nullable: true
                                            type: string
                                          credentialBundlePath:
                                            nullable: true
                                            type: string
                                          keyPath:
                                            nullable: true
                                            type: string
                                          keyType:
                                            type: string
                                          maxExpirationSeconds:
                                            format: int32
                                            maximum: 2147483647
                                            minimum: -2147483648
                                            nullable: true
                                            type: integer
                                          signerName:
                                            type: string
                                          user:
                                            format: int64
                                            nullable: true
                                            type: integer
                                          userAnnotations:
                                            additionalProperties:
                                              type: string
                                            nullable: true
                                            type: object
                                        required:
                                        - keyType
                                        - signerName
                                        type: object
                                      secret:
                                        nullable: true
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                mode:
                                                  format: int32
                                                  maximum: 2147483647
                                                  minimum: -2147483648
                                                  nullable: true
                                                  type: integer
                                                path:
                                                  type: string
                                                user:
                                                  format: int64
                                                  nullable: true
                                                  type: integer
                                              required:
                                              - key
                                              - path
                                              type: object
                                            nullable: true
                                            type: array
                                            x-kubernetes-list-type: atomic
                                          name:
                                            default: ""
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      serviceAccountToken:
                                        nullable: true
                                        properties:
                                          audience:
                                            nullable: true
                                            type: string
                                          expirationSeconds:
                                            format: int64
                                            nullable: true
                                            type: integer
                                          path:
                                            type: string
                                          user:
                                            format: int64
                                            nullable: true
                                            type: integer
                                        required:
                                        - path
                                        type: object
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                              type: object
                            quobyte:
                              nullable: true
                              properties:
                                group:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                                registry:
                                  type: string
                                tenant:
                                  nullable: true
                                  type: string
                                user:
                                  nullable: true
                                  type: string
                                volume:
                                  type: string
                              required:
                              - registry
                              - volume
                              type: object
                            rbd:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                image:
                                  type: string
                                keyring:
                                  default: /etc/ceph/keyring
                                  type: string
                                monitors:
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                pool:
                                  default: rbd
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  nullable: true
                                  properties:
                                    name:
                                      default: ""
                                      type: string
                                  type: object
                                  x-kubernetes-map-type: atomic
                                user:
                                  default: admin
                                  type: string
                              required:
                              - image
                              - monitors
                              type: object
                            scaleIO:
                              nullable: true
                              properties:
                                fsType:
                                  default: xfs
                                  type: string
                                gateway:
                                  type: string
                                protectionDomain:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  nullable: true
                                  properties:
                                    name:
                                      default: ""
                                      type: string
                                  type: object
                                  x-kubernetes-map-type: atomic
                                sslEnabled:
                                  nullable: true
                                  type: boolean
                                storageMode:
                                  default: ThinProvisioned
                                  type: string
                                storagePool:
                                  nullable: true
                                  type: string
                                system:
                                  type: string
                                volumeName:
                                  nullable: true
                                  type: string
                              required:
                              - gateway
                              - system
                              type: object
                            secret:
                              nullable: true
                              properties:
                                defaultMode:
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  nullable: true
                                  type: integer
                                defaultUser:
                                  format: int64
                                  nullable: true
                                  type: integer
                                items:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      mode:
                                        format: int32
                                        maximum: 2147483647
                                        minimum: -2147483648
                                        nullable: true
                                        type: integer
                                      path:
                                        type: string
                                      user:
                                        format: int64
                                        nullable: true
                                        type: integer
                                    required:
                                    - key
                                    - path
                                    type: object
                                  nullable: true
                                  type: array
                                  x-kubernetes-list-type: atomic
                                optional:
                                  nullable: true
                                  type: boolean
                                secretName:
                                  nullable: true
                                  type: string
                              type: object
                            storageos:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  nullable: true
                                  properties:
                                    name:
                                      default: ""
                                      type: string
                                  type: object
                                  x-kubernetes-map-type: atomic
                                volumeName:
                                  nullable: true
                                  type: string
                                volumeNamespace:
                                  nullable: true
                                  type: string
                              type: object
                            vsphereVolume:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                storagePolicyID:
                                  nullable: true
                                  type: string
                                storagePolicyName:
                                  nullable: true
                                  type: string
                                volumePath:
                                  type: string
                              required:
                              - volumePath
                              type: object
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                    type: object
                type: object
              timeoutSeconds:
                description: |-
                  timeoutSeconds limits the whole run, waiting and retries included, but not the wait
                  for a lock. Past it the run ends
                  as Failed/TimedOut. The default is no limit.
                format: int32
                maximum: 2147483647
                minimum: 1
                type: integer
                x-kubernetes-validations:
                - message: write a whole number in each integer field
                  rule: type(self == self) == bool
              ttlSecondsAfterFinished:
                description: |-
                  ttlSecondsAfterFinished deletes the engine this long after its run has ended
                  and been cleaned up. It cannot be combined with runID or rerunOn.
                format: int32
                maximum: 2147483647
                minimum: 0
                type: integer
                x-kubernetes-validations:
                - message: write a whole number in each integer field
                  rule: type(self == self) == bool
              workContainers:
                description: |-
                  workContainers names up to 64 further containers of the template that must exit 0,
                  as in a Job. The run waits for them, and the first failure stops the rest. Init
                  containers cannot be named. A teardown pod leaves these containers out.
                items:
                  maxLength: 63
                  minLength: 1
                  type: string
                maxItems: 64
                type: array
                x-kubernetes-list-type: set
              workers:
                description: workers gives each attempt several runner pods in place
                  of one, all at once or as a queue.
                properties:
                  canary:
                    description: canary is how many workers must succeed before any
                      other starts.
                    format: int32
                    maximum: 100000
                    minimum: 0
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  count:
                    description: count is how many, from 1 to 100,000. Each gets RUNENGINE_WORKER,
                      from 0, and RUNENGINE_WORKERS.
                    format: int32
                    maximum: 100000
                    minimum: 1
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  onFailure:
                    description: |-
                      onFailure is for the other workers, once the run is going to fail: "Abort" ends them, "Drain" starts
                      no more, and "Continue" runs them all. The default is Abort if all run at once, and else Drain.
                    enum:
                    - Abort
                    - Drain
                    - Continue
                    type: string
                  parallelism:
                    description: |-
                      parallelism is how many workers run at once, 1,000 at most. The default is all that may.
                      An edit reaches a run that is under way.
                    format: int32
                    maximum: 1000
                    minimum: 1
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  startTogether:
                    description: |-
                      startTogether starts no runner until every pod is on a node with its images. If one
                      never gets there, none starts.
                    type: boolean
                  survivesTeardown:
                    description: survivesTeardown says that the teardown does not
                      undo a worker's success, so that "continue" may skip it.
                    type: boolean
                  tolerateFailures:
                    description: tolerateFailures is how many workers may fail. With
                      one more, the run fails.
                    format: int32
                    maximum: 99999
                    minimum: 0
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  values:
                    description: values has one for each worker, which gets it as
                      RUNENGINE_VALUE. At most 10,000, all different.
                    items:
                      type: string
                    maxItems: 10000
                    minItems: 1
                    type: array
                    x-kubernetes-list-type: atomic
                  valuesFrom:
                    description: valuesFrom names a text with one value on each line.
                      It is read when the run begins.
                    properties:
                      configMapKeyRef:
                        description: configMapKeyRef is a key of a ConfigMap in the
                          engine's namespace. The run waits until it exists.
                        properties:
                          key:
                            description: key is the text's.
                            maxLength: 253
                            pattern: ^[-._a-zA-Z0-9]+$
                            type: string
                          name:
                            description: name is the ConfigMap's.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      parameter:
                        description: parameter is the name of one of spec.parameters.
                        maxLength: 63
                        minLength: 1
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: set one of configMapKeyRef and parameter
                      rule: has(self.configMapKeyRef) != has(self.parameter)
                type: object
                x-kubernetes-validations:
                - message: set one of count, values and valuesFrom
                  rule: '[has(self.count), has(self.values), has(self.valuesFrom)].exists_one(given,
                    given)'
                - fieldPath: .tolerateFailures
                  message: 'at least one worker must succeed: make tolerateFailures
                    less than count'
                  rule: '!has(self.count) || self.?tolerateFailures.orValue(0) < self.count'
                - fieldPath: .startTogether
                  message: 'workers that start together all run at once: remove parallelism
                    and canary, or startTogether'
                  rule: '!self.?startTogether.orValue(false) || !has(self.parallelism)
                    && !has(self.canary)'
            type: object
            x-kubernetes-validations:
            - fieldPath: .template
              message: set template to a pod template, or podTemplateRef to the name
                of a PodTemplate
              reason: FieldValueRequired
              rule: has(self.template) || has(self.podTemplateRef)
            - fieldPath: .template.spec.containers
              message: add a container, or steps that each have an image or a tool
              reason: FieldValueRequired
              rule: '!has(self.template) || !has(self.template.spec) || has(self.template.spec.containers)
                || has(self.steps)'
            - fieldPath: .podTemplateRef
              message: 'template and podTemplateRef exclude each other: remove one'
              reason: FieldValueForbidden
              rule: '!(has(self.template) && has(self.podTemplateRef))'
            - fieldPath: .ttlSecondsAfterFinished
              message: 'a deleted engine forgets that its runID has failed, and would
                run again when reapplied: remove ttlSecondsAfterFinished or runID'
              reason: FieldValueForbidden
              rule: '!(has(self.ttlSecondsAfterFinished) && has(self.runID))'
            - fieldPath: .ttlSecondsAfterFinished
              message: 'a deleted engine cannot rerun: remove ttlSecondsAfterFinished
                or rerunOn'
              reason: FieldValueForbidden
              rule: '!(has(self.ttlSecondsAfterFinished) && has(self.rerunOn) && size(self.rerunOn)
                > 0)'
            - fieldPath: .rerunOn
              message: 'runID already says when to run: remove rerunOn or runID'
              reason: FieldValueForbidden
              rule: '!(has(self.runID) && has(self.rerunOn) && size(self.rerunOn)
                > 0)'
            - fieldPath: .once
              message: 'once needs a runID, to say what is to run once: set runID,
                or remove once'
              reason: FieldValueForbidden
              rule: '!(has(self.once) && self.once) || has(self.runID)'
            - fieldPath: .approval
              message: 'only an approved request may start a run: remove runID, rerunOn,
                schedule and runOnCreate, or approval'
              reason: FieldValueForbidden
              rule: '!has(self.approval) || !(has(self.runID) || has(self.rerunOn)
                && size(self.rerunOn) > 0 || has(self.schedule) || self.?runOnCreate.orValue(false))'
            - fieldPath: .series
              message: 'an engine with approval shares its runs with no other: remove
                series or approval'
              reason: FieldValueForbidden
              rule: '!(has(self.approval) && has(self.series))'
            - fieldPath: .parameters
              message: 'runID, rerunOn, schedule and runOnCreate give no values: give
                every parameter a default'
              reason: FieldValueForbidden
              rule: '!has(self.parameters) || !(has(self.runID) || has(self.rerunOn)
                && size(self.rerunOn) > 0 || has(self.schedule) || self.?runOnCreate.orValue(false))
                || self.parameters.all(p, has(dyn(p).default))'
            - fieldPath: .schedule
              message: 'a schedule runs again and again: remove ttlSecondsAfterFinished
                and once, or schedule'
              reason: FieldValueForbidden
              rule: '!has(self.schedule) || !(has(self.ttlSecondsAfterFinished) ||
                self.?once.orValue(false))'
          status:
            default:
              message: Waiting for the manager's first report.
              observedGeneration: -1
              phase: Initialized
              reason: Accepted
            description: status describes the present run and the ones before it.
            properties:
              acknowledged:
                description: acknowledged is true once a person has accepted what
                  the run left.
                type: boolean
              acknowledgement:
                description: acknowledgement is set if they did so with "kubectl runengine
                  acknowledge", and not with a restart.
                properties:
                  done:
                    type: boolean
                  time:
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                required:
                - time
                type: object
              approvalDigest:
                description: approvalDigest identifies the present spec, with its
                  template resolved, for spec.approval.
                type: string
              attempt:
                description: attempt counts the run's runner pods from 1, through
                  all its steps.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
                x-kubernetes-validations:
                - message: write a whole number in each integer field
                  rule: type(self == self) == bool
              attempts:
                description: attempts lists the run's latest 10 attempts, oldest first.
                items:
                  properties:
                    exitCode:
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
                    finishTime:
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    finishedWork:
                      type: string
                    guard:
                      type: string
                    image:
                      type: string
                    leftChanges:
                      type: boolean
                    mayHaveStarted:
                      type: boolean
                    message:
                      type: string
                    node:
                      type: string
                    number:
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
                    outcomeTime:
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    output:
                      type: string
                    podCheck:
                      properties:
                        action:
                          enum:
                          - Wait
                          - Retry
                          - Fail
                          type: string
                        name:
                          type: string
                        source:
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
                      type: string
                    podUID:
                      type: string
                    reason:
                      type: string
                    ruling:
                      type: string
                    startTime:
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    startedInit:
                      type: string
                    step:
                      type: string
                    unreported:
                      type: boolean
                    worker:
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
                  required:
                  - number
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              cleanup:
                description: cleanup is the progress and the receipt of the latest
                  cleanup.
                properties:
                  displaced:
                    type: string
                  displacedPod:
                    type: string
                  givingUp:
                    type: boolean
                  omitted:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  remaining:
                    items:
                      properties:
                        cause:
                          type: string
                        kind:
                          type: string
                        name:
                          type: string
                        node:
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
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    type: object
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  startTime:
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  stuck:
                    type: boolean
                  unconfirmed:
                    items:
                      properties:
                        cause:
                          type: string
                        kind:
                          type: string
                        name:
                          type: string
                        node:
                          type: string
                      required:
                      - kind
                      - name
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  unswept:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  unsweptKinds:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              conditions:
                description: |-
                  conditions are Ready, Finished, Succeeded, CleanedUp and UpToDate, and for GitOps
                  tools Reconciling and Stalled. PodPendingDegraded, ContainerWaitingDegraded
                  and NetworkingDegraded appear when they first turn True, and RequestFailing while it is.
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    message:
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      format: int64
                      minimum: 0
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
                    reason:
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              continues:
                description: continues is the earlier work that this run skips.
                properties:
                  asked:
                    type: boolean
                  missingSteps:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  parameters:
                    type: string
                  removedSteps:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  run:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  steps:
                    items:
                      properties:
                        attempts:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        finishTime:
                          format: date-time
                          maxItems: 0
                          minItems: 1
                          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                          type: string
                        launchTime:
                          format: date-time
                          maxItems: 0
                          minItems: 1
                          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                          type: string
                        leftForUndo:
                          type: boolean
                        message:
                          type: string
                        name:
                          type: string
                        outputs:
                          additionalProperties:
                            type: string
                          type: object
                        outputsLost:
                          type: boolean
                        passedBefore:
                          type: boolean
                        startTime:
                          format: date-time
                          maxItems: 0
                          minItems: 1
                          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                          type: string
                        state:
                          type: string
                        workers:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        workersDigest:
                          type: string
                      required:
                      - name
                      - state
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  succeededIndexes:
                    type: string
                  tornDown:
                    type: boolean
                  total:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  values:
                    type: string
                type: object
              exitCode:
                description: exitCode is the latest attempt's.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
                x-kubernetes-validations:
                - message: write a whole number in each integer field
                  rule: type(self == self) == bool
              filesProblem:
                description: |-
                  filesProblem says which of the attempt's files were not kept, and why. It is set when
                  the runner pod has ended, and also follows the message.
                type: string
              findings:
                description: findings lists up to 20 things that keep pods from starting,
                  most urgent first.
                items:
                  properties:
                    action:
                      enum:
                      - Wait
                      - Retry
                      - Fail
                      type: string
                    clearTime:
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    container:
                      type: string
                    deadline:
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    message:
                      type: string
                    pod:
                      type: string
                    podCheck:
                      type: string
                    reason:
                      type: string
                    since:
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    source:
                      enum:
                      - Waiting
                      - Event
                      - Unschedulable
                      - Silent
                      - Idle
                      type: string
                  required:
                  - pod
                  - since
                  - source
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              finishTime:
                description: finishTime is when the run reached its final phase.
                format: date-time
                maxItems: 0
                minItems: 1
                pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                type: string
              freeze:
                description: freeze is set once a RunFreeze has held the run.
                properties:
                  heldSeconds:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  holder:
                    properties:
                      name:
                        type: string
                      namespace:
                        type: string
                      problem:
                        type: string
                      reason:
                        type: string
                      until:
                        format: date-time
                        maxItems: 0
                        minItems: 1
                        pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                        type: string
                    required:
                    - name
                    - namespace
                    type: object
                  since:
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  thawTime:
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                type: object
              history:
                description: history lists earlier runs, newest first, up to spec.historyLimit.
                items:
                  properties:
                    attempts:
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    changedTargets:
                      items:
                        properties:
                          byTool:
                            type: boolean
                          data:
                            type: string
                          group:
                            type: string
                          kind:
                            type: string
                          name:
                            type: string
                          namespace:
                            type: string
                          state:
                            type: string
                          step:
                            type: string
                        required:
                        - kind
                        - name
                        - state
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    exitCode:
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    finishTime:
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    leftBehind:
                      type: string
                    message:
                      type: string
                    phase:
                      enum:
                      - Initialized
                      - Running
                      - Finalizing
                      - Completed
                      - Failed
                      - Stopped
                      - Idle
                      type: string
                    reason:
                      type: string
                    request:
                      type: string
                    run:
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    runID:
                      type: string
                    scheduledTime:
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    startTime:
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                  required:
                  - phase
                  - reason
                  - run
                  type: object
                type: array
                x-kubernetes-list-type: atomic
                x-kubernetes-validations:
                - message: write a whole number in each integer field
                  rule: type(self == self) == bool
              inputs:
                description: inputs identifies what this run was made from.
                properties:
                  approval:
                    type: string
                  emptyFields:
                    type: string
                  engine:
                    type: string
                  onlyUndo:
                    type: boolean
                  run:
                    type: string
                  saved:
                    type: string
                  saving:
                    type: boolean
                  steps:
                    items:
                      properties:
                        name:
                          type: string
                        parallelism:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        tool:
                          type: boolean
                        workers:
                          properties:
                            byValue:
                              type: boolean
                            canary:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            count:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            onFailure:
                              enum:
                              - Abort
                              - Drain
                              - Continue
                              type: string
                            startTogether:
                              type: boolean
                            tolerateFailures:
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                          type: object
                      required:
                      - name
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  teardown:
                    type: boolean
                  work:
                    type: string
                  workers:
                    properties:
                      byValue:
                        type: boolean
                      canary:
                        format: int32
                        maximum: 2147483647
                        minimum: -2147483648
                        type: integer
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      count:
                        format: int32
                        maximum: 2147483647
                        minimum: -2147483648
                        type: integer
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      onFailure:
                        enum:
                        - Abort
                        - Drain
                        - Continue
                        type: string
                      startTogether:
                        type: boolean
                      tolerateFailures:
                        format: int32
                        maximum: 2147483647
                        minimum: -2147483648
                        type: integer
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                    type: object
                type: object
              job:
                description: job is for spec.job.
                properties:
                  failed:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  message:
                    type: string
                  reason:
                    type: string
                type: object
              lock:
                description: lock is about the run's lock, once it has asked for one.
                properties:
                  inherited:
                    type: boolean
                  kept:
                    type: boolean
                  limit:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  name:
                    type: string
                  namespace:
                    type: string
                  place:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  since:
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  state:
                    type: string
                  waitedSeconds:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                required:
                - name
                - namespace
                - since
                - state
                type: object
              mayHaveStarted:
                description: |-
                  mayHaveStarted is true once any work of this run has started, or cannot be shown not to
                  have. An init container is work unless it may repeat. From then on the run keeps its inputs.
                type: boolean
              message:
                description: message says what is happening, to which object, and
                  what to do next.
                type: string
              messageParts:
                description: messageParts are what message is made of. They are left
                  out if it has no note.
                properties:
                  notes:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  text:
                    type: string
                type: object
              nextRun:
                description: nextRun says that a new run has been asked for, and has
                  not begun yet.
                type: string
              notify:
                description: notify says what is still to be sent for spec.notify,
                  and what could not be.
                properties:
                  dropped:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  pending:
                    items:
                      properties:
                        exitCode:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        id:
                          type: string
                        message:
                          type: string
                        occasion:
                          type: string
                        reason:
                          type: string
                        request:
                          type: string
                        run:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        time:
                          format: date-time
                          maxItems: 0
                          minItems: 1
                          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                          type: string
                        to:
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - id
                      - occasion
                      - time
                      - to
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  problems:
                    items:
                      properties:
                        message:
                          type: string
                        sink:
                          type: string
                        state:
                          type: string
                      required:
                      - message
                      - sink
                      - state
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  recoveryDue:
                    type: boolean
                  stuck:
                    type: boolean
                  told:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  toldTo:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              observedAcknowledgement:
                description: observedAcknowledgement is a digest of the annotation
                  runengine.dev/acknowledge as the manager saw it last.
                type: string
              observedGeneration:
                description: |-
                  observedGeneration is the generation that this status answers, or -1 before
                  the manager's first report.
                format: int64
                type: integer
                x-kubernetes-validations:
                - message: write a whole number in each integer field
                  rule: type(self == self) == bool
              observedState:
                description: observedState is the engineState that the manager saw
                  last.
                enum:
                - active
                - stop
                - kill
                - restart
                - continue
                type: string
              once:
                description: once is about the run's RunMarker, for spec.once.
                properties:
                  caughtUp:
                    type: boolean
                  marker:
                    type: string
                  overridden:
                    type: boolean
                  restartRunID:
                    type: string
                type: object
              outputs:
                additionalProperties:
                  type: string
                description: outputs has up to 20 values that were reported.
                type: object
              parameters:
                additionalProperties:
                  type: string
                description: parameters has the run's value for each of spec.parameters.
                type: object
              phase:
                description: |-
                  phase is where the run stands: Initialized, Running, Finalizing, or one of
                  the final phases Completed, Failed and Stopped. Before a run is asked for it is Idle.
                enum:
                - Initialized
                - Running
                - Finalizing
                - Completed
                - Failed
                - Stopped
                - Idle
                type: string
              podName:
                description: podName is the runner pod of the latest attempt, once
                  it has been created.
                type: string
              pods:
                description: pods lists up to 20 of the attempt's labelled pods, worst
                  first.
                items:
                  properties:
                    message:
                      type: string
                    name:
                      type: string
                    node:
                      type: string
                    reason:
                      type: string
                    role:
                      type: string
                    since:
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    state:
                      type: string
                  required:
                  - name
                  - role
                  - since
                  - state
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              queue:
                description: queue is how far the latest attempt has come, for spec.workers.
                properties:
                  draining:
                    type: boolean
                  failed:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  failedIndexes:
                    type: string
                  failure:
                    properties:
                      message:
                        type: string
                      reason:
                        type: string
                      worker:
                        format: int32
                        maximum: 2147483647
                        minimum: -2147483648
                        type: integer
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                    required:
                    - reason
                    - worker
                    type: object
                  firstRetry:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  long:
                    type: boolean
                  onFailure:
                    enum:
                    - Abort
                    - Drain
                    - Continue
                    type: string
                  parallelism:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  pods:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  retriesAll:
                    type: boolean
                  skipped:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  succeeded:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  succeededIndexes:
                    type: string
                  tolerated:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  total:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  unclearIndexes:
                    type: string
                  values:
                    type: string
                type: object
              reason:
                description: |-
                  reason is one word for why the run is in its phase. From Finalizing on, it
                  is the outcome.
                type: string
              record:
                description: record is about the run's RunRecord, if it is to have
                  one.
                properties:
                  message:
                    type: string
                  name:
                    type: string
                  nextRequestedWith:
                    type: string
                  requestedBy:
                    type: string
                  requestedWith:
                    type: string
                  state:
                    type: string
                  trigger:
                    type: string
                required:
                - name
                - state
                type: object
              report:
                description: report says what was wrong with the attempt's reports,
                  if anything.
                properties:
                  changesLost:
                    type: boolean
                  problems:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              request:
                description: request is the RunRequest that this run answers.
                properties:
                  approvals:
                    items:
                      properties:
                        by:
                          maxLength: 256
                          minLength: 1
                          type: string
                        comment:
                          maxLength: 256
                          type: string
                      required:
                      - by
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  continue:
                    type: boolean
                  name:
                    type: string
                  reason:
                    type: string
                  requestedBy:
                    type: string
                  uid:
                    type: string
                required:
                - name
                - uid
                type: object
              rerun:
                description: rerun is what spec.rerunOn compares with.
                properties:
                  config:
                    items:
                      properties:
                        digest:
                          type: string
                        kind:
                          type: string
                        name:
                          type: string
                        unseen:
                          type: boolean
                      required:
                      - kind
                      - name
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  emptyFields:
                    type: string
                  spec:
                    type: string
                type: object
              restored:
                description: restored is true for an engine that came back from a
                  copy, until a run is asked for.
                type: boolean
              restoredFrom:
                description: restoredFrom is a digest of the origin that the copy
                  came with.
                type: string
              retries:
                description: retries counts what the run, or its present step, has
                  spent of spec.retry's two budgets.
                properties:
                  approved:
                    type: string
                  ignored:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  limit:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  startLimit:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                type: object
              run:
                description: run counts the engine's runs from 1. It is 0 before the
                  first.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
                x-kubernetes-validations:
                - message: write a whole number in each integer field
                  rule: type(self == self) == bool
              runID:
                description: runID is the spec.runID that this run answers.
                type: string
              schedule:
                description: schedule says what has become of the ticks of spec.schedule.
                properties:
                  countedUntil:
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  digest:
                    type: string
                  lastSuccess:
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  next:
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  paused:
                    type: string
                  problem:
                    type: string
                  queued:
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  skipped:
                    items:
                      properties:
                        cause:
                          type: string
                        count:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        last:
                          format: date-time
                          maxItems: 0
                          minItems: 1
                          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                          type: string
                      required:
                      - cause
                      - count
                      - last
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  skippedInARow:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                required:
                - countedUntil
                - digest
                type: object
              scheduledTime:
                description: scheduledTime is the tick that this run answers.
                format: date-time
                maxItems: 0
                minItems: 1
                pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                type: string
              selector:
                description: selector is the label selector for the run's objects.
                type: string
              settings:
                description: settings are those that the run is judged and cleaned
                  up by. They follow the spec until it has a pod.
                properties:
                  failFast:
                    type: boolean
                  gracePeriodSeconds:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  holdDeletion:
                    type: boolean
                  mode:
                    enum:
                    - Graceful
                    - Force
                    type: string
                  once:
                    type: boolean
                  policy:
                    enum:
                    - Retain
                    - Delete
                    - DeleteOnSuccess
                    type: string
                  repeatInit:
                    type: boolean
                  resources:
                    items:
                      properties:
                        group:
                          maxLength: 253
                          pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?)?$
                          type: string
                        resource:
                          maxLength: 63
                          pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
                          type: string
                      required:
                      - resource
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  series:
                    type: string
                  stuckAfterSeconds:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  targets:
                    type: boolean
                  teardownTimeoutSeconds:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                type: object
              startTime:
                description: startTime is when the run began. timeoutSeconds counts
                  from here.
                format: date-time
                maxItems: 0
                minItems: 1
                pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                type: string
              stateDefaulted:
                description: |-
                  stateDefaulted is true if engineState went from a stop to active only because a tool
                  removed the field, or applied the manifest again. That starts no run.
                type: boolean
              step:
                description: step is the one that the latest attempt is for, if steps
                  have pods of their own.
                type: string
              steps:
                description: steps lists the declared steps and any others that were
                  reported, 40 at most.
                items:
                  properties:
                    attempts:
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    finishTime:
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    launchTime:
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    leftForUndo:
                      type: boolean
                    message:
                      type: string
                    name:
                      type: string
                    outputs:
                      additionalProperties:
                        type: string
                      type: object
                    outputsLost:
                      type: boolean
                    passedBefore:
                      type: boolean
                    startTime:
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    state:
                      type: string
                    workers:
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    workersDigest:
                      type: string
                  required:
                  - name
                  - state
                  type: object
                type: array
                x-kubernetes-list-type: atomic
                x-kubernetes-validations:
                - message: write a whole number in each integer field
                  rule: type(self == self) == bool
              stoppedRequests:
                description: stoppedRequests are those that a stop has rejected, or
                  is about to.
                properties:
                  before:
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  uids:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                required:
                - before
                type: object
              syncedStates:
                additionalProperties:
                  description: EngineState is what the user asks of an engine.
                  enum:
                  - active
                  - stop
                  - kill
                  - restart
                  - continue
                  type: string
                description: |-
                  syncedStates has, for kubectl, helm, flux and argocd, the engineState that the tool's manifest was last seen to have.
                  Only a restored copy lists active.
                type: object
              targets:
                description: targets lists the named targets and any others that were
                  reported, 20 KiB at most.
                items:
                  properties:
                    byTool:
                      type: boolean
                    data:
                      type: string
                    group:
                      type: string
                    kind:
                      type: string
                    name:
                      type: string
                    namespace:
                      type: string
                    state:
                      type: string
                    step:
                      type: string
                  required:
                  - kind
                  - name
                  - state
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              teardown:
                description: teardown is the latest try of the attempt's teardown,
                  once it has begun.
                properties:
                  exitCode:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  finishTime:
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  message:
                    type: string
                  output:
                    type: string
                  podName:
                    type: string
                  podUID:
                    type: string
                  startTime:
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  state:
                    type: string
                  try:
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                required:
                - state
                - try
                type: object
              valuesFrom:
                description: valuesFrom names the RunRequest that gave those values,
                  to this run or to one that it repeats.
                type: string
              workers:
                description: workers lists those that have had their turn. Of over
                  100, it has only those that run, and the first 100 that failed.
                items:
                  properties:
                    closed:
                      type: boolean
                    exitCode:
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
                    finishTime:
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    index:
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
                    initStarted:
                      type: boolean
                    mayHaveStarted:
                      type: boolean
                    message:
                      type: string
                    node:
                      type: string
                    notReady:
                      type: boolean
                    outputs:
                      additionalProperties:
                        type: string
                      type: object
                    podName:
                      type: string
                    podUID:
                      type: string
                    reason:
                      type: string
                    retries:
                      properties:
                        approved:
                          type: string
                        ignored:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                          x-kubernetes-validations:
                          - message: write a whole number in each integer field
                            rule: type(self == self) == bool
                        limit:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                          x-kubernetes-validations:
                          - message: write a whole number in each integer field
                            rule: type(self == self) == bool
                        startLimit:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                          x-kubernetes-validations:
                          - message: write a whole number in each integer field
                            rule: type(self == self) == bool
                      type: object
                    retry:
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
                    ruling:
                      type: string
                    startTime:
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    state:
                      type: string
                    step:
                      type: string
                    unclear:
                      type: boolean
                    value:
                      type: string
                  required:
                  - index
                  - state
                  type: object
                maxItems: 1400
                type: array
                x-kubernetes-list-type: atomic
            type: object
            x-kubernetes-map-type: atomic
        required:
        - spec
        type: object
    selectableFields:
    - jsonPath: .status.phase
    served: true
    storage: true
    subresources:
      status: {}
