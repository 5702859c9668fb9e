# Generated from api/v1alpha1 by controller-gen and hack/crdgen. DO NOT EDIT.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: runfreezes.runengine.dev
spec:
  group: runengine.dev
  names:
    kind: RunFreeze
    listKind: RunFreezeList
    plural: runfreezes
    shortNames:
    - rf
    singular: runfreeze
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.reason
      name: Reason
      type: string
    - jsonPath: .spec.until
      name: Until
      type: string
    - jsonPath: .spec.window.cron
      name: Window
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          RunFreeze holds every run of its namespace that has not started, until it ends or is deleted.
          One in the manager's namespace for cluster locks holds those of all namespaces.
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
            description: spec says which runs are held, when, and why.
            properties:
              except:
                description: except lists up to 100 engines, Jobs or series that are
                  not held, each as NAME or NAMESPACE/NAME.
                items:
                  maxLength: 317
                  pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?/)?[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                  type: string
                maxItems: 100
                type: array
                x-kubernetes-list-type: set
              reason:
                description: reason is shown by each run that is held.
                maxLength: 200
                minLength: 1
                type: string
              selector:
                description: |-
                  selector picks engines by their labels, and managed Jobs by the Job's. The default is all.
                  It has up to 32 expressions.
                properties:
                  matchExpressions:
                    description: matchExpressions is a list of label selector requirements.
                      The requirements are ANDed.
                    items:
                      description: |-
                        A label selector requirement is a selector that contains values, a key, and an operator that
                        relates the key and values.
                      properties:
                        key:
                          description: key is the label key that the selector applies
                            to.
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
                    maxItems: 32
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
                x-kubernetes-validations:
                - message: an operator is In or NotIn with values, or Exists or DoesNotExist
                    without
                  rule: '!has(self.matchExpressions) || self.matchExpressions.all(e,
                    has(e.values) && size(e.values) > 0 ? e.operator == ''In'' ||
                    e.operator == ''NotIn'' : e.operator == ''Exists'' || e.operator
                    == ''DoesNotExist'')'
              until:
                description: until is when the freeze ends. With neither this nor
                  window, it lasts until it is deleted.
                format: date-time
                maxItems: 0
                minItems: 1
                pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$
                type: string
              window:
                description: window makes the freeze one that comes and goes.
                properties:
                  cron:
                    description: cron says when a window begins. It is written as
                      for a CronJob, such as "0 16 * * 5".
                    maxLength: 128
                    type: string
                    x-kubernetes-validations:
                    - message: write five fields (minute 0-59, hour 0-23, day 1-31,
                        month 1-12, weekday 0-7), as in 0 16 * * 5, or a name such
                        as @daily; a zone goes in timeZone
                      rule: self.matches('(?i)^ *(@(yearly|annually|monthly|weekly|daily|midnight|hourly)|([*?]|([0-5]?[0-9])(-([0-5]?[0-9]))?)(/0*[1-9][0-9]*)?(,([*?]|([0-5]?[0-9])(-([0-5]?[0-9]))?)(/0*[1-9][0-9]*)?)*
                        +([*?]|([01]?[0-9]|2[0-3])(-([01]?[0-9]|2[0-3]))?)(/0*[1-9][0-9]*)?(,([*?]|([01]?[0-9]|2[0-3])(-([01]?[0-9]|2[0-3]))?)(/0*[1-9][0-9]*)?)*
                        +([*?]|(0?[1-9]|[12][0-9]|3[01])(-(0?[1-9]|[12][0-9]|3[01]))?)(/0*[1-9][0-9]*)?(,([*?]|(0?[1-9]|[12][0-9]|3[01])(-(0?[1-9]|[12][0-9]|3[01]))?)(/0*[1-9][0-9]*)?)*
                        +([*?]|(0?[1-9]|1[0-2]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(-(0?[1-9]|1[0-2]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))?)(/0*[1-9][0-9]*)?(,([*?]|(0?[1-9]|1[0-2]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(-(0?[1-9]|1[0-2]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))?)(/0*[1-9][0-9]*)?)*
                        +([*?]|(0?[0-7]|sun|mon|tue|wed|thu|fri|sat)(-(0?[0-7]|sun|mon|tue|wed|thu|fri|sat))?)(/0*[1-9][0-9]*)?(,([*?]|(0?[0-7]|sun|mon|tue|wed|thu|fri|sat)(-(0?[0-7]|sun|mon|tue|wed|thu|fri|sat))?)(/0*[1-9][0-9]*)?)*)
                        *$')
                    - message: that month has no such day, so the window would never
                        begin
                      rule: '!self.matches(''(?i)^ *([^ ]+ +){2}(3[01] +(0?2|feb)|31
                        +(0?[469]|11|apr|jun|sep|nov)) +[*?] *$'')'
                  durationSeconds:
                    description: durationSeconds is how long each window lasts, up
                      to 366 days.
                    format: int32
                    maximum: 31622400
                    minimum: 1
                    type: integer
                    x-kubernetes-validations:
                    - message: write a whole number in each integer field
                      rule: type(self == self) == bool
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
                - durationSeconds
                type: object
            required:
            - reason
            type: object
            x-kubernetes-validations:
            - message: give until or window, not both
              rule: '!has(self.until) || !has(self.window)'
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources: {}
