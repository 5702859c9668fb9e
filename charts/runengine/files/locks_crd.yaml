---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: runlocks.runengine.dev
spec:
  group: runengine.dev
  names:
    kind: RunLock
    listKind: RunLockList
    plural: runlocks
    singular: runlock
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .holders[0].engine
      name: Holder
      type: string
    - jsonPath: .holders[0].since
      name: Since
      type: date
    - jsonPath: .waiters[0].engine
      name: Next
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          RunLock says which runs hold a lock, and which wait for it. The manager creates it for the
          first of them, and deletes it after the last. No claim ever expires.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          holders:
            description: holders are the runs that hold the lock.
            items:
              description: LockClaim is one run's claim on a lock.
              properties:
                engine:
                  description: engine is the engine's name.
                  type: string
                engineUID:
                  description: engineUID tells that engine from others that have had
                    its name.
                  type: string
                limit:
                  description: limit is the engine's spec.lock.limit.
                  format: int32
                  type: integer
                namespace:
                  description: namespace is the engine's.
                  type: string
                run:
                  description: run is the run's number.
                  format: int32
                  type: integer
                since:
                  description: since is when the run arrived, or was given the lock.
                  format: date-time
                  type: string
              required:
              - engine
              - engineUID
              - limit
              - namespace
              - run
              - since
              type: object
            maxItems: 100
            type: array
            x-kubernetes-list-type: atomic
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
          waiters:
            description: waiters are up to 1000 runs that wait for it, in the order
              of their arrival.
            items:
              description: LockClaim is one run's claim on a lock.
              properties:
                engine:
                  description: engine is the engine's name.
                  type: string
                engineUID:
                  description: engineUID tells that engine from others that have had
                    its name.
                  type: string
                limit:
                  description: limit is the engine's spec.lock.limit.
                  format: int32
                  type: integer
                namespace:
                  description: namespace is the engine's.
                  type: string
                run:
                  description: run is the run's number.
                  format: int32
                  type: integer
                since:
                  description: since is when the run arrived, or was given the lock.
                  format: date-time
                  type: string
              required:
              - engine
              - engineUID
              - limit
              - namespace
              - run
              - since
              type: object
            maxItems: 1000
            type: array
            x-kubernetes-list-type: atomic
        type: object
    served: true
    storage: true
    subresources: {}
