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
                      description: CleanupResource is a kind of object that the runner
                        creates with the run's label.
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
                          description: EnvVar represents an environment variable present
                            in a Container.
                          properties:
                            name:
                              description: |-
                                Name of the environment variable.
                                May consist of any printable ASCII characters except '='.
                              type: string
                            value:
                              description: |-
                                Variable references $(VAR_NAME) are expanded
                                using the previously defined environment variables in the container and
                                any service environment variables. If a variable cannot be resolved,
                                the reference in the input string will be unchanged. Double $$ are reduced
                                to a single $, which allows for escaping the $(VAR_NAME) syntax: i.e.
                                "$$(VAR_NAME)" will produce the string literal "$(VAR_NAME)".
                                Escaped references will never be expanded, regardless of whether the variable
                                exists or not.
                                Defaults to "".
                              type: string
                            valueFrom:
                              description: Source for the environment variable's value.
                                Cannot be used if value is not empty.
                              properties:
                                configMapKeyRef:
                                  description: Selects a key of a ConfigMap.
                                  properties:
                                    key:
                                      description: |-
                                        The key to select from the ConfigMap's Data field.
                                        Keys in the BinaryData field are not currently propagated to container env vars.
                                      type: string
                                    name:
                                      default: ""
                                      description: |-
                                        Name of the referent.
                                        This field is effectively required, but due to backwards compatibility is
                                        allowed to be empty. Instances of this type with an empty value here are
                                        almost certainly wrong.
                                        More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                                      type: string
                                    optional:
                                      description: Specify whether the ConfigMap or
                                        its key must be defined
                                      type: boolean
                                  required:
                                  - key
                                  type: object
                                  x-kubernetes-map-type: atomic
                                fieldRef:
                                  description: |-
                                    Selects a field of the pod: supports metadata.name, metadata.namespace, `metadata.labels['<KEY>']`, `metadata.annotations['<KEY>']`,
                                    spec.nodeName, spec.serviceAccountName, status.hostIP, status.podIP, status.podIPs.
                                  properties:
                                    apiVersion:
                                      description: Version of the schema the FieldPath
                                        is written in terms of, defaults to "v1".
                                      type: string
                                    fieldPath:
                                      description: Path of the field to select in
                                        the specified API version.
                                      type: string
                                  required:
                                  - fieldPath
                                  type: object
                                  x-kubernetes-map-type: atomic
                                fileKeyRef:
                                  description: |-
                                    FileKeyRef selects a key of the env file.
                                    Requires the EnvFiles feature gate to be enabled.
                                  properties:
                                    key:
                                      description: |-
                                        The key within the env file. An invalid key will prevent the pod from starting.
                                        The keys defined within a source may consist of any printable ASCII characters except '='.
                                        During Alpha stage of the EnvFiles feature gate, the key size is limited to 128 characters.
                                      type: string
                                    optional:
                                      default: false
                                      description: |-
                                        Specify whether the file or its key must be defined. If the file or key
                                        does not exist, then the env var is not published.
                                        If optional is set to true and the specified key does not exist,
                                        the environment variable will not be set in the Pod's containers.

                                        If optional is set to false and the specified key does not exist,
                                        an error will be returned during Pod creation.
                                      type: boolean
                                    path:
                                      description: |-
                                        The path within the volume from which to select the file.
                                        Must be relative and may not contain the '..' path or start with '..'.
                                      type: string
                                    volumeName:
                                      description: The name of the volume mount containing
                                        the env file.
                                      type: string
                                  required:
                                  - key
                                  - path
                                  - volumeName
                                  type: object
                                  x-kubernetes-map-type: atomic
                                resourceFieldRef:
                                  description: |-
                                    Selects a resource of the container: only resources limits and requests
                                    (limits.cpu, limits.memory, limits.ephemeral-storage, requests.cpu, requests.memory and requests.ephemeral-storage) are currently supported.
                                  properties:
                                    containerName:
                                      description: 'Container name: required for volumes,
                                        optional for env vars'
                                      type: string
                                    divisor:
                                      description: Specifies the output format of
                                        the exposed resources, defaults to "1"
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
                                      description: 'Required: resource to select'
                                      type: string
                                  required:
                                  - resource
                                  type: object
                                  x-kubernetes-map-type: atomic
                                secretKeyRef:
                                  description: Selects a key of a secret in the pod's
                                    namespace
                                  properties:
                                    key:
                                      description: The key of the secret to select
                                        from.  Must be a valid secret key.
                                      type: string
                                    name:
                                      default: ""
                                      description: |-
                                        Name of the referent.
                                        This field is effectively required, but due to backwards compatibility is
                                        allowed to be empty. Instances of this type with an empty value here are
                                        almost certainly wrong.
                                        More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                                      type: string
                                    optional:
                                      description: Specify whether the Secret or its
                                        key must be defined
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
                  description: EnvVar represents an environment variable present in
                    a Container.
                  properties:
                    name:
                      description: |-
                        Name of the environment variable.
                        May consist of any printable ASCII characters except '='.
                      type: string
                    value:
                      description: |-
                        Variable references $(VAR_NAME) are expanded
                        using the previously defined environment variables in the container and
                        any service environment variables. If a variable cannot be resolved,
                        the reference in the input string will be unchanged. Double $$ are reduced
                        to a single $, which allows for escaping the $(VAR_NAME) syntax: i.e.
                        "$$(VAR_NAME)" will produce the string literal "$(VAR_NAME)".
                        Escaped references will never be expanded, regardless of whether the variable
                        exists or not.
                        Defaults to "".
                      type: string
                    valueFrom:
                      description: Source for the environment variable's value. Cannot
                        be used if value is not empty.
                      properties:
                        configMapKeyRef:
                          description: Selects a key of a ConfigMap.
                          properties:
                            key:
                              description: |-
                                The key to select from the ConfigMap's Data field.
                                Keys in the BinaryData field are not currently propagated to container env vars.
                              type: string
                            name:
                              default: ""
                              description: |-
                                Name of the referent.
                                This field is effectively required, but due to backwards compatibility is
                                allowed to be empty. Instances of this type with an empty value here are
                                almost certainly wrong.
                                More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                              type: string
                            optional:
                              description: Specify whether the ConfigMap or its key
                                must be defined
                              type: boolean
                          required:
                          - key
                          type: object
                          x-kubernetes-map-type: atomic
                        fieldRef:
                          description: |-
                            Selects a field of the pod: supports metadata.name, metadata.namespace, `metadata.labels['<KEY>']`, `metadata.annotations['<KEY>']`,
                            spec.nodeName, spec.serviceAccountName, status.hostIP, status.podIP, status.podIPs.
                          properties:
                            apiVersion:
                              description: Version of the schema the FieldPath is
                                written in terms of, defaults to "v1".
                              type: string
                            fieldPath:
                              description: Path of the field to select in the specified
                                API version.
                              type: string
                          required:
                          - fieldPath
                          type: object
                          x-kubernetes-map-type: atomic
                        fileKeyRef:
                          description: |-
                            FileKeyRef selects a key of the env file.
                            Requires the EnvFiles feature gate to be enabled.
                          properties:
                            key:
                              description: |-
                                The key within the env file. An invalid key will prevent the pod from starting.
                                The keys defined within a source may consist of any printable ASCII characters except '='.
                                During Alpha stage of the EnvFiles feature gate, the key size is limited to 128 characters.
                              type: string
                            optional:
                              default: false
                              description: |-
                                Specify whether the file or its key must be defined. If the file or key
                                does not exist, then the env var is not published.
                                If optional is set to true and the specified key does not exist,
                                the environment variable will not be set in the Pod's containers.

                                If optional is set to false and the specified key does not exist,
                                an error will be returned during Pod creation.
                              type: boolean
                            path:
                              description: |-
                                The path within the volume from which to select the file.
                                Must be relative and may not contain the '..' path or start with '..'.
                              type: string
                            volumeName:
                              description: The name of the volume mount containing
                                the env file.
                              type: string
                          required:
                          - key
                          - path
                          - volumeName
                          type: object
                          x-kubernetes-map-type: atomic
                        resourceFieldRef:
                          description: |-
                            Selects a resource of the container: only resources limits and requests
                            (limits.cpu, limits.memory, limits.ephemeral-storage, requests.cpu, requests.memory and requests.ephemeral-storage) are currently supported.
                          properties:
                            containerName:
                              description: 'Container name: required for volumes,
                                optional for env vars'
                              type: string
                            divisor:
                              description: Specifies the output format of the exposed
                                resources, defaults to "1"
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
                              description: 'Required: resource to select'
                              type: string
                          required:
                          - resource
                          type: object
                          x-kubernetes-map-type: atomic
                        secretKeyRef:
                          description: Selects a key of a secret in the pod's namespace
                          properties:
                            key:
                              description: The key of the secret to select from.  Must
                                be a valid secret key.
                              type: string
                            name:
                              default: ""
                              description: |-
                                Name of the referent.
                                This field is effectively required, but due to backwards compatibility is
                                allowed to be empty. Instances of this type with an empty value here are
                                almost certainly wrong.
                                More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                              type: string
                            optional:
                              description: Specify whether the Secret or its key must
                                be defined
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
                  description: |-
                    Guard is a container that watches the run. If it exits or restarts while
                    the runner runs, the run ends as Failed/GuardTripped.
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
                        description: failed counts the pods that had failed.
                        format: int32
                        maximum: 2147483647
                        minimum: 0
                        type: integer
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      failedIndexes:
                        description: failedIndexes lists those that had failed for
                          good.
                        type: string
                      failures:
                        additionalProperties:
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        description: failures has, by its index, how often each worker
                          had failed that was waiting for its next pod.
                        type: object
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      steps:
                        description: steps is how far the steps with pods of their
                          own had come.
                        properties:
                          all:
                            description: all has each with its state and its outputs.
                            items:
                              description: StepStatus is what is known of a step.
                                Only one with a pod of its own has more than a name,
                                a state and a message.
                              properties:
                                attempts:
                                  description: attempts is how many of the run's were
                                    for this step.
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                finishTime:
                                  description: finishTime is when its last runner
                                    ended.
                                  format: date-time
                                  maxItems: 0
                                  minItems: 1
                                  pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                                  type: string
                                launchTime:
                                  description: launchTime is when its first pod was
                                    due. Its timeoutSeconds counts from here.
                                  format: date-time
                                  maxItems: 0
                                  minItems: 1
                                  pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                                  type: string
                                leftForUndo:
                                  description: leftForUndo is true if its tool has
                                    ended with a change in place, which the teardown
                                    undoes.
                                  type: boolean
                                message:
                                  description: message is the runner's remark, or
                                    else how the step's pod has failed.
                                  type: string
                                name:
                                  description: name is the step's.
                                  type: string
                                outputs:
                                  additionalProperties:
                                    type: string
                                  description: outputs are what later steps get. With
                                    workers, each has one line for each worker. All
                                    steps together have 32 KiB.
                                  type: object
                                outputsLost:
                                  description: outputsLost is true if they did not
                                    fit. No later step then starts.
                                  type: boolean
                                passedBefore:
                                  description: passedBefore is true if the step has
                                    passed in a run that this one continues.
                                  type: boolean
                                startTime:
                                  description: startTime is when its first runner
                                    started.
                                  format: date-time
                                  maxItems: 0
                                  minItems: 1
                                  pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                                  type: string
                                state:
                                  description: |-
                                    state is Waiting, Running, Passed or Failed. At the end, an unfinished step is Skipped
                                    if the run completed or never came to its pod, and else Aborted.
                                  type: string
                                workers:
                                  description: workers is how many it has, if it has
                                    any.
                                  format: int32
                                  maximum: 2147483647
                                  minimum: -2147483648
                                  type: integer
                                workersDigest:
                                  description: workersDigest covers their count and
                                    their values.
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
                          tornDown:
                            description: tornDown is true if a teardown may have undone
                              those that passed.
                            type: boolean
                        required:
                        - all
                        type: object
                        x-kubernetes-map-type: atomic
                      succeededIndexes:
                        description: succeededIndexes lists the workers that had succeeded.
                        type: string
                    type: object
                  containerRestarts:
                    description: containerRestarts has the containers' own restartPolicy
                      and restartPolicyRules. At most 64.
                    items:
                      description: ContainerRestart lets the kubelet restart one container.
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
                            description: RestartRule is one of a container's restartPolicyRules.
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
                      description: FailureRule matches a failed pod by an exit code
                        other than 0, or by a condition.
                      properties:
                        conditions:
                          description: conditions has up to 20, of which the pod must
                            have one.
                          items:
                            description: PodConditionPattern matches a pod's condition.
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
                      description: SuccessRule is met by enough workers that have
                        succeeded.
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
                  description: Subscription says which sink hears of what.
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
                        description: Occasion is what a notification tells of. Later
                          releases may add occasions.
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
                  description: Parameter is a value that a RunRequest may give, and
                    that the run gets as a variable.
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
                  description: PodCheck says what to do about a pod that has not finished
                    starting.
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
                  description: RerunTrigger is a kind of change that starts a new
                    run.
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
                      description: RetryRule matches a failure that has all of what
                        the rule sets.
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
                  description: |-
                    Step is a part of the work. With an image, a command, args or a tool, it runs in a pod of its
                    own, which is the template with these fields over its runner container.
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
                        description: EnvVar represents an environment variable present
                          in a Container.
                        properties:
                          name:
                            description: |-
                              Name of the environment variable.
                              May consist of any printable ASCII characters except '='.
                            type: string
                          value:
                            description: |-
                              Variable references $(VAR_NAME) are expanded
                              using the previously defined environment variables in the container and
                              any service environment variables. If a variable cannot be resolved,
                              the reference in the input string will be unchanged. Double $$ are reduced
                              to a single $, which allows for escaping the $(VAR_NAME) syntax: i.e.
                              "$$(VAR_NAME)" will produce the string literal "$(VAR_NAME)".
                              Escaped references will never be expanded, regardless of whether the variable
                              exists or not.
                              Defaults to "".
                            type: string
                          valueFrom:
                            description: Source for the environment variable's value.
                              Cannot be used if value is not empty.
                            properties:
                              configMapKeyRef:
                                description: Selects a key of a ConfigMap.
                                properties:
                                  key:
                                    description: |-
                                      The key to select from the ConfigMap's Data field.
                                      Keys in the BinaryData field are not currently propagated to container env vars.
                                    type: string
                                  name:
                                    default: ""
                                    description: |-
                                      Name of the referent.
                                      This field is effectively required, but due to backwards compatibility is
                                      allowed to be empty. Instances of this type with an empty value here are
                                      almost certainly wrong.
                                      More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                                    type: string
                                  optional:
                                    description: Specify whether the ConfigMap or
                                      its key must be defined
                                    type: boolean
                                required:
                                - key
                                type: object
                                x-kubernetes-map-type: atomic
                              fieldRef:
                                description: |-
                                  Selects a field of the pod: supports metadata.name, metadata.namespace, `metadata.labels['<KEY>']`, `metadata.annotations['<KEY>']`,
                                  spec.nodeName, spec.serviceAccountName, status.hostIP, status.podIP, status.podIPs.
                                properties:
                                  apiVersion:
                                    description: Version of the schema the FieldPath
                                      is written in terms of, defaults to "v1".
                                    type: string
                                  fieldPath:
                                    description: Path of the field to select in the
                                      specified API version.
                                    type: string
                                required:
                                - fieldPath
                                type: object
                                x-kubernetes-map-type: atomic
                              fileKeyRef:
                                description: |-
                                  FileKeyRef selects a key of the env file.
                                  Requires the EnvFiles feature gate to be enabled.
                                properties:
                                  key:
                                    description: |-
                                      The key within the env file. An invalid key will prevent the pod from starting.
                                      The keys defined within a source may consist of any printable ASCII characters except '='.
                                      During Alpha stage of the EnvFiles feature gate, the key size is limited to 128 characters.
                                    type: string
                                  optional:
                                    default: false
                                    description: |-
                                      Specify whether the file or its key must be defined. If the file or key
                                      does not exist, then the env var is not published.
                                      If optional is set to true and the specified key does not exist,
                                      the environment variable will not be set in the Pod's containers.

                                      If optional is set to false and the specified key does not exist,
                                      an error will be returned during Pod creation.
                                    type: boolean
                                  path:
                                    description: |-
                                      The path within the volume from which to select the file.
                                      Must be relative and may not contain the '..' path or start with '..'.
                                    type: string
                                  volumeName:
                                    description: The name of the volume mount containing
                                      the env file.
                                    type: string
                                required:
                                - key
                                - path
                                - volumeName
                                type: object
                                x-kubernetes-map-type: atomic
                              resourceFieldRef:
                                description: |-
                                  Selects a resource of the container: only resources limits and requests
                                  (limits.cpu, limits.memory, limits.ephemeral-storage, requests.cpu, requests.memory and requests.ephemeral-storage) are currently supported.
                                properties:
                                  containerName:
                                    description: 'Container name: required for volumes,
                                      optional for env vars'
                                    type: string
                                  divisor:
                                    description: Specifies the output format of the
                                      exposed resources, defaults to "1"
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
                                    description: 'Required: resource to select'
                                    type: string
                                required:
                                - resource
                                type: object
                                x-kubernetes-map-type: atomic
                              secretKeyRef:
                                description: Selects a key of a secret in the pod's
                                  namespace
                                properties:
                                  key:
                                    description: The key of the secret to select from.  Must
                                      be a valid secret key.
                                    type: string
                                  name:
                                    default: ""
                                    description: |-
                                      Name of the referent.
                                      This field is effectively required, but due to backwards compatibility is
                                      allowed to be empty. Instances of this type with an empty value here are
                                      almost certainly wrong.
                                      More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                                    type: string
                                  optional:
                                    description: Specify whether the Secret or its
                                      key must be defined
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
                          description: |-
                            Claims lists the names of resources, defined in spec.resourceClaims,
                            that are used by this container.

                            This field depends on the
                            DynamicResourceAllocation feature gate.

                            This field is immutable. It can only be set for containers.
                          items:
                            description: ResourceClaim references one entry in PodSpec.ResourceClaims.
                            properties:
                              name:
                                description: |-
                                  Name must match the name of one entry in pod.spec.resourceClaims of
                                  the Pod where this field is used. It makes that resource available
                                  inside a container.
                                type: string
                              request:
                                description: |-
                                  Request is the name chosen for a request in the referenced claim.
                                  If empty, everything from the claim is made available, otherwise
                                  only the result of this request.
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
                          description: |-
                            Limits describes the maximum amount of compute resources allowed.
                            More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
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
                          description: |-
                            Requests describes the minimum amount of compute resources required.
                            If Requests is omitted for a container, it defaults to Limits if that is explicitly specified,
                            otherwise to an implementation-defined value. Requests cannot exceed Limits.
                            More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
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
                            description: RetryRule matches a failure that has all
                              of what the rule sets.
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
                  description: Target is what the runner is to work on. The manager
                    passes it on, and never reads or touches it.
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
                          description: matchExpressions is a list of label selector
                            requirements. The requirements are ANDed.
                          items:
                            description: |-
                              A label selector requirement is a selector that contains values, a key, and an operator that
                              relates the key and values.
                            properties:
                              key:
                                description: key is the label key that the selector
                                  applies to.
                                type: string
                              operator:
                                description: |-
                                  operator represents a key's relationship to a set of values.
                                  Valid operators are In, NotIn, Exists and DoesNotExist.
                                type: string
                              values:
                                description: |-
                                  values is an array of string values. If the operator is In or NotIn,
                                  the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                  the values array must be empty. This array is replaced during a strategic
                                  merge patch.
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
                          description: |-
                            matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                            map is equivalent to an element of matchExpressions, whose key field is "key", the
                            operator is "In", and the values array contains only "value". The requirements are ANDed.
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
              message: 'a deleted engine forgets its runID and would run again when
                reapplied: remove ttlSecondsAfterFinished or runID'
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
                    description: done is true if the person has said that the runID's
                      work is done.
                    type: boolean
                  time:
                    description: time is when the manager took it.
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
                  description: |-
                    Attempt is one runner pod, or one for each worker, and what became of that. Of several
                    workers, it names the pod, exit code and output of the one that decided it.
                  properties:
                    exitCode:
                      description: exitCode is the runner container's, unless a work
                        container failed first.
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
                    finishTime:
                      description: finishTime is when the runner ended. It is set
                        once the whole pod is dead.
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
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
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
                    outcomeTime:
                      description: outcomeTime is when the outcome was fixed.
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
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
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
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
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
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
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    description: removed counts the objects that the manager deleted,
                      by kind.
                    type: object
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  startTime:
                    description: startTime is when the present sweep began. It is
                      unset between sweeps.
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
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
              conditions:
                description: |-
                  conditions are Ready, Finished, Succeeded, CleanedUp and UpToDate, and for GitOps
                  tools Reconciling and Stalled. PodPendingDegraded, ContainerWaitingDegraded
                  and NetworkingDegraded appear when they first turn True, and RequestFailing while it is.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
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
                    description: asked is true if a person has asked for that. Under
                      once, a run also continues by itself.
                    type: boolean
                  missingSteps:
                    description: missingSteps are those that it had come to, and that
                      the spec no longer has.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  parameters:
                    description: parameters is a digest of its parameters.
                    type: string
                  run:
                    description: run is the one whose workers the other fields are
                      about.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  steps:
                    description: steps are those of that run which had pods of their
                      own. The workers are of the first that has not passed.
                    items:
                      description: StepStatus is what is known of a step. Only one
                        with a pod of its own has more than a name, a state and a
                        message.
                      properties:
                        attempts:
                          description: attempts is how many of the run's were for
                            this step.
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        finishTime:
                          description: finishTime is when its last runner ended.
                          format: date-time
                          maxItems: 0
                          minItems: 1
                          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                          type: string
                        launchTime:
                          description: launchTime is when its first pod was due. Its
                            timeoutSeconds counts from here.
                          format: date-time
                          maxItems: 0
                          minItems: 1
                          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                          type: string
                        leftForUndo:
                          description: leftForUndo is true if its tool has ended with
                            a change in place, which the teardown undoes.
                          type: boolean
                        message:
                          description: message is the runner's remark, or else how
                            the step's pod has failed.
                          type: string
                        name:
                          description: name is the step's.
                          type: string
                        outputs:
                          additionalProperties:
                            type: string
                          description: outputs are what later steps get. With workers,
                            each has one line for each worker. All steps together
                            have 32 KiB.
                          type: object
                        outputsLost:
                          description: outputsLost is true if they did not fit. No
                            later step then starts.
                          type: boolean
                        passedBefore:
                          description: passedBefore is true if the step has passed
                            in a run that this one continues.
                          type: boolean
                        startTime:
                          description: startTime is when its first runner started.
                          format: date-time
                          maxItems: 0
                          minItems: 1
                          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                          type: string
                        state:
                          description: |-
                            state is Waiting, Running, Passed or Failed. At the end, an unfinished step is Skipped
                            if the run completed or never came to its pod, and else Aborted.
                          type: string
                        workers:
                          description: workers is how many it has, if it has any.
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        workersDigest:
                          description: workersDigest covers their count and their
                            values.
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
                    description: succeededIndexes lists the workers that have succeeded.
                    type: string
                  tornDown:
                    description: tornDown is true if a teardown may have undone that.
                    type: boolean
                  total:
                    description: total is how many workers that had, or 0 for a single
                      runner.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  values:
                    description: values is the digest of their values, if they had
                      any.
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
                  description: Finding is something that keeps a pod from starting,
                    with its clock.
                  properties:
                    action:
                      description: action is that rule's.
                      enum:
                      - Wait
                      - Retry
                      - Fail
                      type: string
                    clearTime:
                      description: |-
                        clearTime is set while the finding does not show, as when a crashing sidecar is up
                        again. If it shows again before this time, its clock goes on.
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    container:
                      description: container is the one that waits, if the source
                        is Waiting.
                      type: string
                    deadline:
                      description: deadline is when the action will be taken, unless
                        it is Wait or clearTime is set.
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    message:
                      description: message is Kubernetes' explanation.
                      type: string
                    pod:
                      description: pod is the pod's name.
                      type: string
                    podCheck:
                      description: podCheck names the first rule that matches, if
                        any does.
                      type: string
                    reason:
                      description: reason is Kubernetes' word for it.
                      type: string
                    since:
                      description: since is when the finding's clock started.
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    source:
                      description: source is where the finding comes from.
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
              history:
                description: history lists earlier runs, newest first, up to spec.historyLimit.
                items:
                  description: PastRun is what is kept of an earlier run.
                  properties:
                    attempts:
                      description: attempts is how many attempts the run made.
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    changedTargets:
                      description: |-
                        changedTargets are those that the run left Changed. The whole history holds
                        20 KiB of them, the newest runs' first.
                      items:
                        description: TargetStatus is what is known of one object that
                          a run works on.
                        properties:
                          byTool:
                            description: byTool is true if a tool has reported it.
                              The manager sets it.
                            type: boolean
                          data:
                            description: data is what the teardown needs to undo the
                              change.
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
                            description: namespace is the object's. The default is
                              the engine's.
                            type: string
                          state:
                            description: state is Targeted, Changed or Reverted.
                            type: string
                          step:
                            description: step is the one that has reported it, if
                              that has a pod of its own and is no tool. The manager
                              sets it.
                            type: string
                        required:
                        - kind
                        - name
                        - state
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    exitCode:
                      description: exitCode is that of the run's last attempt.
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    finishTime:
                      description: finishTime is when the run reached its final phase.
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    leftBehind:
                      description: leftBehind says what the run's cleanup left, if
                        anything.
                      type: string
                    message:
                      description: message explains the outcome.
                      type: string
                    phase:
                      description: phase is the run's final phase.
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
                      description: reason is the run's outcome.
                      type: string
                    request:
                      description: request is the name of the RunRequest that the
                        run answered.
                      type: string
                    run:
                      description: run is the run's number.
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    runID:
                      description: runID is the spec.runID that the run answered.
                      type: string
                    scheduledTime:
                      description: scheduledTime is the tick that the run answered.
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    startTime:
                      description: startTime is when the run began.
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
                    description: approval is the approvalDigest that the run began
                      with.
                    type: string
                  emptyFields:
                    description: emptyFields covers the places where the inputs have
                      a {} that means something.
                    type: string
                  engine:
                    description: |-
                      engine covers the engine's own fields whose edit corrects a run that failed
                      without starting.
                    type: string
                  onlyUndo:
                    description: onlyUndo is true if that teardown is only the one
                      that tools bring.
                    type: boolean
                  run:
                    description: run covers what the runner pod is built from, a referenced
                      template included.
                    type: string
                  saved:
                    description: saved is the digest of the copy that was kept in
                      a ControllerRevision, if any.
                    type: string
                  saving:
                    description: saving is true from before the first copy is made,
                      so that none is ever left behind.
                    type: boolean
                  steps:
                    description: steps are those that have pods of their own.
                    items:
                      description: StepInputs is what a run's inputs have for a step
                        with a pod of its own, besides what that pod is built from.
                      properties:
                        name:
                          description: name is the step's.
                          type: string
                        parallelism:
                          description: parallelism is that of its workers when the
                            run took its inputs.
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        tool:
                          description: tool is true if it runs one.
                          type: boolean
                        workers:
                          description: workers is what it has for those.
                          properties:
                            byValue:
                              description: byValue is true for values and valuesFrom.
                              type: boolean
                            canary:
                              description: canary is spec.workers.canary.
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            count:
                              description: count is 0 if there are values.
                              format: int32
                              maximum: 2147483647
                              minimum: -2147483648
                              type: integer
                            onFailure:
                              description: onFailure is spec.workers.onFailure.
                              enum:
                              - Abort
                              - Drain
                              - Continue
                              type: string
                            startTogether:
                              description: startTogether is spec.workers.startTogether.
                              type: boolean
                            tolerateFailures:
                              description: tolerateFailures is spec.workers.tolerateFailures.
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
                    description: teardown is true if the run's inputs have one.
                    type: boolean
                  work:
                    description: work is run without what differs between two Jobs
                      from one manifest. Only a run with a runID has it.
                    type: string
                  workers:
                    description: workers is what the run's inputs have for spec.workers,
                      or for those of its present step.
                    properties:
                      byValue:
                        description: byValue is true for values and valuesFrom.
                        type: boolean
                      canary:
                        description: canary is spec.workers.canary.
                        format: int32
                        maximum: 2147483647
                        minimum: -2147483648
                        type: integer
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      count:
                        description: count is 0 if there are values.
                        format: int32
                        maximum: 2147483647
                        minimum: -2147483648
                        type: integer
                        x-kubernetes-validations:
                        - message: write a whole number in each integer field
                          rule: type(self == self) == bool
                      onFailure:
                        description: onFailure is spec.workers.onFailure.
                        enum:
                        - Abort
                        - Drain
                        - Continue
                        type: string
                      startTogether:
                        description: startTogether is spec.workers.startTogether.
                        type: boolean
                      tolerateFailures:
                        description: tolerateFailures is spec.workers.tolerateFailures.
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
                    description: failed counts the pods whose failure counts against
                      backoffLimit.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  message:
                    description: message says which of the rules that was.
                    type: string
                  reason:
                    description: reason is Kubernetes' word for the run's end, such
                      as BackoffLimitExceeded, if it has one.
                    type: string
                type: object
              lock:
                description: lock is about the run's lock, once it has asked for one.
                properties:
                  inherited:
                    description: inherited is true until the run has taken over the
                      claim that the engine's last run kept.
                    type: boolean
                  kept:
                    description: kept is true while the run waits, and only runs that
                      have ended hold the lock.
                    type: boolean
                  limit:
                    description: limit is the one in the run's claim.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  name:
                    description: name is the RunLock's.
                    type: string
                  namespace:
                    description: namespace is the RunLock's.
                    type: string
                  place:
                    description: place counts from 1 in the queue. Far from the front
                      it is updated only now and then.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  since:
                    description: since is when the run asked for the lock, or was
                      given it.
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  state:
                    description: state is Waiting, Held or Released.
                    type: string
                  waitedSeconds:
                    description: waitedSeconds is how long the run has waited before,
                      which timeoutSeconds leaves out.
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
                    description: notes are remarks that follow it for as long as they
                      hold.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  text:
                    description: text explains the reason.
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
                    description: dropped counts the notifications that were given
                      up because pending was full.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  pending:
                    description: pending lists the notifications that a sink has yet
                      to take, oldest first, 3 KiB at most.
                    items:
                      description: Notification is one occasion, as it is told to
                        sinks.
                      properties:
                        exitCode:
                          description: exitCode is that of the run's last attempt.
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        id:
                          description: id is the same in every try, and for every
                            sink.
                          type: string
                        message:
                          description: message explains the occasion.
                          type: string
                        occasion:
                          description: occasion is what has happened.
                          type: string
                        reason:
                          description: reason is the run's outcome, or one word for
                            why it is stuck.
                          type: string
                        request:
                          description: request is the name of the RunRequest that
                            the run answers.
                          type: string
                        run:
                          description: run is the run's number.
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        time:
                          description: time is when.
                          format: date-time
                          maxItems: 0
                          minItems: 1
                          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                          type: string
                        to:
                          description: to lists the sinks that have yet to take it.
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
                    description: problems has an entry for each sink that cannot be
                      used, or did not take the last notification.
                    items:
                      description: SinkProblem is why a sink does not get the engine's
                        notifications.
                      properties:
                        message:
                          description: message gives the cause. It never has the sink's
                            address.
                          type: string
                        sink:
                          description: sink is its name.
                          type: string
                        state:
                          description: state is Unusable, Retrying or GivenUp.
                          type: string
                      required:
                      - message
                      - sink
                      - state
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  recoveryDue:
                    description: recoveryDue is true from a run that failed or left
                      something behind, until Recovered is sent.
                    type: boolean
                  stuck:
                    description: stuck is true from a Stuck notification until the
                      engine gets on.
                    type: boolean
                  told:
                    description: told lists the reasons of those notifications, each
                      for as long as its problem lasts.
                    items:
                      description: Reason is one word for why a run is in its phase.
                        Later releases may add reasons.
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  toldTo:
                    description: toldTo lists the sinks that wanted to hear of them.
                      One that is added hears of them too.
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
                    description: caughtUp is true once the runs from before once applied
                      have their markers.
                    type: boolean
                  marker:
                    description: marker is the RunMarker's name. It is set just before
                      the run takes the marker.
                    type: string
                  overridden:
                    description: overridden is true if a restart has asked for the
                      run, which then ignores what the marker says.
                    type: boolean
                  restartRunID:
                    description: restartRunID is the runID that a pending restart
                      was asked for. It overrules no other's marker.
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
                  description: PodSummary is how one of the run's pods is doing.
                  properties:
                    message:
                      description: message explains the state.
                      type: string
                    name:
                      description: name is the pod's.
                      type: string
                    node:
                      description: node is where the pod was scheduled.
                      type: string
                    reason:
                      description: reason is Kubernetes' word for the cause of the
                        state.
                      type: string
                    role:
                      description: role is "runner", "teardown", or "spawned" for
                        a pod that the run created.
                      type: string
                    since:
                      description: since is when the manager first reported this state.
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    state:
                      description: |-
                        state is Allocating, Blocked, Preparing, NotReady, Running, Error, Succeeded,
                        Terminating or Unknown.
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
                    description: draining is true once no further pod is started.
                    type: boolean
                  failed:
                    description: failed counts those that have failed, and get no
                      retry.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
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
                    description: firstRetry is the retry of a worker's first pod.
                      It rises when the total is lowered, so that no name is used
                      twice.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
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
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  pods:
                    description: pods counts those that the workers have been allotted.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  retriesAll:
                    description: retriesAll is true if a retry repeats the whole attempt,
                      and not only the worker that failed.
                    type: boolean
                  skipped:
                    description: skipped is how many of those had succeeded before
                      this run.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  succeeded:
                    description: succeeded counts those that have, in this run or
                      in one that it continues.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  succeededIndexes:
                    description: succeededIndexes lists those that have succeeded.
                    type: string
                  tolerated:
                    description: tolerated is how many may fail.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  total:
                    description: total is how many workers there are. It is 0 until
                      their values have been read.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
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
                description: |-
                  reason is one word for why the run is in its phase. From Finalizing on, it
                  is the outcome.
                type: string
              record:
                description: record is about the run's RunRecord, if it is to have
                  one.
                properties:
                  message:
                    description: message says why the record, or a log of it, is missing.
                    type: string
                  name:
                    description: name is the RunRecord's, in the engine's namespace.
                    type: string
                  nextRequestedWith:
                    description: nextRequestedWith is the same for status.nextRun.
                    type: string
                  requestedWith:
                    description: requestedWith is the field manager of the edit that
                      asked, such as kubectl-patch or helm.
                    type: string
                  state:
                    description: state is Open, Sealing, Sealed or Failed.
                    type: string
                  trigger:
                    description: trigger is what asked for the run. It is empty if
                      records were turned on during the run.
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
                    description: |-
                      changesLost is true if a Changed target may be missing from status.targets.
                      It keeps CleanedUp False.
                    type: boolean
                  problems:
                    description: problems lists up to 5 reports that could not be
                      read, or limits that were hit.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              request:
                description: request is the RunRequest that this run answers.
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
              rerun:
                description: rerun is what spec.rerunOn compares with.
                properties:
                  config:
                    description: config lists up to 32 of the ConfigMaps and Secrets
                      that the runner pod uses.
                    items:
                      description: ConfigStatus is a ConfigMap or Secret that the
                        runner pod uses.
                      properties:
                        digest:
                          description: digest identifies the object's data. A Secret's
                            is keyed with the Secret's UID.
                          type: string
                        kind:
                          description: kind is ConfigMap or Secret.
                          type: string
                        name:
                          description: name is the object's.
                          type: string
                        unseen:
                          description: unseen is true while the manager cannot see
                            the object, so that its changes start nothing.
                          type: boolean
                      required:
                      - kind
                      - name
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  emptyFields:
                    description: emptyFields covers the places where that has a {}
                      that means something.
                    type: string
                  spec:
                    description: spec is a digest of what SpecChange covers.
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
                    description: approved is the digest of spec.retry as an approval
                      covers it. With any other, the run has no retries.
                    type: string
                  ignored:
                    description: ignored counts the retries that nothing paid for,
                      because of a ruling.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  limit:
                    description: limit counts the retries that spec.retry.limit paid
                      for.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  startLimit:
                    description: startLimit counts the retries that spec.retry.startLimit
                      paid for.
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
                    description: countedUntil is the time up to which every tick has
                      been run, queued or skipped.
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  digest:
                    description: digest identifies the cron and timeZone that those
                      were ticks of.
                    type: string
                  lastSuccess:
                    description: lastSuccess is when a run last completed and left
                      nothing behind.
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  next:
                    description: next is the next tick. It is unset while the schedule
                      is paused or has a problem.
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  paused:
                    description: paused is Suspended or Stopped while no tick starts
                      a run. Those ticks are counted when that ends.
                    type: string
                  problem:
                    description: problem says why the schedule cannot be followed.
                    type: string
                  queued:
                    description: queued is a tick that has been accepted, and whose
                      run has not begun.
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  skipped:
                    description: |-
                      skipped counts the ticks that started no run, for each of the causes Overlap, Missed,
                      Late, Unclean, Suspended and Stopped. One outage or pause adds about 1000 at most.
                    items:
                      description: SkippedTicks are those that started no run for
                        one cause.
                      properties:
                        cause:
                          description: cause is why.
                          type: string
                        count:
                          description: count is how many.
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                        last:
                          description: last is the latest of them.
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
                    description: skippedInARow counts the latest ticks that started
                      nothing, unless someone asked for that.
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
                    description: failFast is spec.failFast.
                    type: boolean
                  gracePeriodSeconds:
                    description: gracePeriodSeconds is spec.cleanup.gracePeriodSeconds.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  holdDeletion:
                    description: holdDeletion is spec.cleanup.teardown.holdDeletion.
                    type: boolean
                  mode:
                    description: mode is spec.cleanup.mode.
                    enum:
                    - Graceful
                    - Force
                    type: string
                  once:
                    description: once is true if the run's runID has a marker.
                    type: boolean
                  policy:
                    description: policy is spec.cleanup.policy.
                    enum:
                    - Retain
                    - Delete
                    - DeleteOnSuccess
                    type: string
                  repeatInit:
                    description: repeatInit is spec.retry.repeatInit.
                    type: boolean
                  resources:
                    description: resources is spec.cleanup.resources.
                    items:
                      description: CleanupResource is a kind of object that the runner
                        creates with the run's label.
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
                    type: array
                    x-kubernetes-list-type: atomic
                  series:
                    description: series is set if it is not the engine's name.
                    type: string
                  stuckAfterSeconds:
                    description: stuckAfterSeconds is spec.cleanup.stuckAfterSeconds.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  targets:
                    description: targets is true if spec.targets has any.
                    type: boolean
                  teardownTimeoutSeconds:
                    description: teardownTimeoutSeconds is spec.cleanup.teardown.timeoutSeconds.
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
                  description: StepStatus is what is known of a step. Only one with
                    a pod of its own has more than a name, a state and a message.
                  properties:
                    attempts:
                      description: attempts is how many of the run's were for this
                        step.
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                    finishTime:
                      description: finishTime is when its last runner ended.
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    launchTime:
                      description: launchTime is when its first pod was due. Its timeoutSeconds
                        counts from here.
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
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
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    state:
                      description: |-
                        state is Waiting, Running, Passed or Failed. At the end, an unfinished step is Skipped
                        if the run completed or never came to its pod, and else Aborted.
                      type: string
                    workers:
                      description: workers is how many it has, if it has any.
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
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
                x-kubernetes-validations:
                - message: write a whole number in each integer field
                  rule: type(self == self) == bool
              stoppedRequests:
                description: stoppedRequests are those that a stop has rejected, or
                  is about to.
                properties:
                  before:
                    description: before covers all that were created before this time.
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  uids:
                    description: uids are up to 8 more, which were created in that
                      very second.
                    items:
                      description: |-
                        UID is a type that holds unique ID values, including UUIDs.  Because we
                        don't ONLY use UUIDs, this is an alias to string.  Being a type captures
                        intent and helps make sure that UIDs and names do not get conflated.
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
                description: teardown is the latest try of the attempt's teardown,
                  once it has begun.
                properties:
                  exitCode:
                    description: exitCode is the teardown container's.
                    format: int32
                    maximum: 2147483647
                    minimum: -2147483648
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
                  finishTime:
                    description: finishTime is when the try ended.
                    format: date-time
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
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
                    maxItems: 0
                    minItems: 1
                    pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                    type: string
                  state:
                    description: state is Running, Retrying, Succeeded or Failed.
                    type: string
                  try:
                    description: try counts from 1 to 3, and further while a deletion
                      is held.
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
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
                    finishTime:
                      description: finishTime is when its runner exited, or else when
                        its pod was found dead.
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                      type: string
                    index:
                      description: index counts from 0.
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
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
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                          x-kubernetes-validations:
                          - message: write a whole number in each integer field
                            rule: type(self == self) == bool
                        limit:
                          description: limit counts the retries that spec.retry.limit
                            paid for.
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                          x-kubernetes-validations:
                          - message: write a whole number in each integer field
                            rule: type(self == self) == bool
                        startLimit:
                          description: startLimit counts the retries that spec.retry.startLimit
                            paid for.
                          format: int32
                          maximum: 2147483647
                          minimum: -2147483648
                          type: integer
                          x-kubernetes-validations:
                          - message: write a whole number in each integer field
                            rule: type(self == self) == bool
                      type: object
                    retry:
                      description: retry tells its pods apart. It rises with each.
                      format: int32
                      maximum: 2147483647
                      minimum: -2147483648
                      type: integer
                      x-kubernetes-validations:
                      - message: write a whole number in each integer field
                        rule: type(self == self) == bool
                    ruling:
                      description: ruling says what follows from its failure, if more
                        than spec.retry has a say.
                      type: string
                    startTime:
                      description: startTime is when its runner started.
                      format: date-time
                      maxItems: 0
                      minItems: 1
                      pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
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
