---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: runmarkers.runengine.dev
spec:
  group: runengine.dev
  names:
    kind: RunMarker
    listKind: RunMarkerList
    plural: runmarkers
    singular: runmarker
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .engine
      name: Engine
      type: string
    - jsonPath: .series
      name: Series
      type: string
    - jsonPath: .runID
      name: ID
      type: string
    - jsonPath: .outcome
      name: Outcome
      type: string
    - jsonPath: .successTime
      name: Succeeded
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          RunMarker remembers that a runID has run in a series, for spec.once. Only the
          manager writes one. It has no owner, and is never pruned.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          engine:
            description: engine is the name of the engine which made the ID's latest
              run.
            type: string
          engineUID:
            description: engineUID is that engine's.
            type: string
          inputs:
            description: inputs is the status.inputs.work of the run that succeeded,
              or else of the latest that did any work.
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
          outcome:
            description: outcome is Succeeded, Failed or Unclear. It is empty until
              that run has ended.
            type: string
          outputs:
            additionalProperties:
              type: string
            description: outputs are those of the run that succeeded.
            type: object
          run:
            description: run is that run's number.
            format: int32
            type: integer
          runID:
            description: runID is the ID that has run.
            type: string
          series:
            description: series is the one that the ID has run in. A marker with none
              counts for any engine of that name.
            type: string
          startTime:
            description: startTime is when that run took the marker.
            format: date-time
            type: string
          steps:
            description: steps does the same for steps with pods of their own. The
              workers are then those of the first that has not passed.
            properties:
              all:
                description: all has each with its state and its outputs.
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
              removed:
                description: removed are the last 64 that have done work for the runID,
                  and have left the spec since.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              tornDown:
                description: tornDown is true if a teardown may have undone those
                  that passed.
                type: boolean
            required:
            - all
            type: object
            x-kubernetes-map-type: atomic
          successTime:
            description: successTime is when the ID last succeeded, if it ever has.
            format: date-time
            type: string
          workers:
            description: workers says which have succeeded, so that the ID's next
              run can skip them.
            properties:
              digest:
                description: digest identifies values and doneBefore.
                type: string
              doneBefore:
                description: doneBefore has the values that succeeded in earlier runs,
                  and have left the list since.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              succeededIndexes:
                description: succeededIndexes lists those that have succeeded, such
                  as 0-2,5.
                type: string
              tornDown:
                description: tornDown is true if a teardown may have undone the successes.
                type: boolean
              total:
                description: total is how many there were.
                format: int32
                type: integer
              unclearIndexes:
                description: unclearIndexes lists those that have not, and whose work
                  may yet be done.
                type: string
              values:
                description: values has one for each, if they had any.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
            required:
            - total
            type: object
            x-kubernetes-map-type: atomic
        required:
        - engine
        - engineUID
        - run
        - runID
        - startTime
        type: object
    selectableFields:
    - jsonPath: .engine
    served: true
    storage: true
    subresources: {}
