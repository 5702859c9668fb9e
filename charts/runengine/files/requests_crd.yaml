# Generated from api/v1alpha1 by controller-gen and hack/crdgen. DO NOT EDIT.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: runrequests.runengine.dev
spec:
  group: runengine.dev
  names:
    kind: RunRequest
    listKind: RunRequestList
    plural: runrequests
    shortNames:
    - rq
    singular: runrequest
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.engine
      name: Engine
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
    - jsonPath: .spec.requestedBy
      name: By
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          RunRequest asks for one run of an engine, with values that are fixed from then on. Each is
          served once. Deleting it withdraws it, or stops its run.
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
            description: spec says what is asked for, and what approvers have answered.
            properties:
              approvals:
                description: |-
                  approvals has one entry for each approver, 16 at most. The admission policy lets
                  each write only their own.
                items:
                  description: Approval counts for one engine, for as long as that
                    is not edited.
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
                    digest:
                      description: digest is the engine's status.approvalDigest for
                        what the approver has read.
                      maxLength: 64
                      type: string
                    engineUID:
                      description: engineUID is the engine's metadata.uid.
                      maxLength: 64
                      type: string
                  required:
                  - by
                  - digest
                  - engineUID
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-map-keys:
                - by
                x-kubernetes-list-type: map
              continue:
                description: continue makes the run skip what has succeeded in the
                  one before it.
                type: boolean
              engine:
                description: engine is the name of a RunEngine in the request's namespace.
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                type: string
              parameters:
                additionalProperties:
                  maxItems: 0
                  maxLength: 4096
                  maxProperties: 0
                  minItems: 1
                  minProperties: 1
                  x-kubernetes-preserve-unknown-fields: true
                description: |-
                  parameters has up to 32 values for the engine's spec.parameters. That of a String needs
                  quotes if it reads as a number or a boolean.
                maxProperties: 32
                type: object
                x-kubernetes-map-type: atomic
              reason:
                description: reason says why the run is wanted. The run's record keeps
                  it.
                maxLength: 256
                type: string
              rejection:
                description: rejection is an approver's no. One is enough.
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
              requestedBy:
                description: |-
                  requestedBy is the creator's user name, as "kubectl auth whoami" gives it. The admission
                  policy refuses any other. An engine with spec.approval needs it.
                maxLength: 256
                type: string
            required:
            - engine
            type: object
            x-kubernetes-validations:
            - message: 'a request''s engine, parameters, continue, reason and requestedBy
                do not change: make another request'
              rule: 'self.engine == oldSelf.engine && self.?__continue__.orValue(false)
                == oldSelf.?__continue__.orValue(false) && (has(self.reason) ? has(oldSelf.reason)
                && self.reason == oldSelf.reason : !has(oldSelf.reason)) && (has(self.requestedBy)
                ? has(oldSelf.requestedBy) && self.requestedBy == oldSelf.requestedBy
                : !has(oldSelf.requestedBy)) && [dyn(self).?parameters] == [dyn(oldSelf).?parameters]'
            - fieldPath: .rejection
              message: 'a rejection is final: make another request'
              rule: '!has(oldSelf.rejection) || has(self.rejection) && self.rejection
                == oldSelf.rejection'
          status:
            default:
              message: Waiting for the manager's first report.
              observedGeneration: -1
              phase: Waiting
              reason: Accepted
            description: status says what has become of the request.
            properties:
              arrival:
                description: arrival orders the requests that were made in the same
                  second.
                type: string
              conditions:
                description: conditions are Finished, and Succeeded, which is True
                  if the run completed and left nothing.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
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
              engineUID:
                description: engineUID tells the request's engine from later ones
                  of that name.
                type: string
              exitCode:
                description: exitCode is that of the run's last attempt.
                format: int32
                type: integer
              finishTime:
                description: finishTime is when the request reached its final phase.
                format: date-time
                type: string
              leftBehind:
                description: leftBehind says what the run's cleanup left, if anything.
                type: string
              message:
                description: message says what is happening, and what to do next.
                type: string
              notified:
                description: |-
                  notified lists the sinks of the engine's spec.notify that were told that the request awaits
                  approval, and those that were given up on.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              observedGeneration:
                description: observedGeneration is the generation that this status
                  answers, or -1 before the manager's first report.
                format: int64
                type: integer
              phase:
                description: phase is Waiting, AwaitingApproval or Running, and then
                  Rejected or the run's final phase.
                enum:
                - Waiting
                - AwaitingApproval
                - Running
                - Completed
                - Failed
                - Stopped
                - Rejected
                type: string
              reason:
                description: reason is one word for why. Once the request has a run,
                  it is that run's.
                type: string
              record:
                description: record is the name of that run's RunRecord, if it is
                  to have one.
                type: string
              run:
                description: run is the number of the engine's run that serves the
                  request.
                format: int32
                type: integer
              toNotify:
                description: toNotify lists the sinks that are still to be told that
                  the request was rejected.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              unstarted:
                description: unstarted is true if the run has ended before anything
                  of it could start.
                type: boolean
              verifiedGeneration:
                description: verifiedGeneration is the latest that the manager saw
                  while the admission policy refused a forged approval.
                format: int64
                type: integer
            type: object
            x-kubernetes-map-type: atomic
        required:
        - spec
        type: object
    selectableFields:
    - jsonPath: .spec.engine
    - jsonPath: .status.phase
    served: true
    storage: true
    subresources:
      status: {}
