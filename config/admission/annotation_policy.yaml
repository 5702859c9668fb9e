# Kubernetes' Job controller ignores the annotation, and would run the Job without its lock or its teardown.
# Validation comes after mutation, so a Job passes that has got the line from its namespace's label.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: runengine-annotation
spec:
  failurePolicy: Fail
  matchConstraints:
    # The defaults are spelled out, because a server-side apply would otherwise see them as drift.
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
    # A Job that exists cannot get the line.
    - apiGroups: [batch]
      apiVersions: [v1]
      resources: [jobs]
      operations: [CREATE]
      scope: Namespaced
    # Its Jobs would be refused at each tick, when nobody is looking.
    - apiGroups: [batch]
      apiVersions: [v1]
      resources: [cronjobs]
      operations: [CREATE, UPDATE]
      scope: Namespaced
  variables:
  - name: isJob
    expression: request.kind.kind == 'Job'
  # It has one answer for the new object, and one for the old if there is one.
  - name: lacksLine
    expression: >-
      [dyn(object), dyn(oldObject)].filter(each, each != null).map(each, variables.isJob ? each : each.spec.jobTemplate).map(job,
      job.?metadata.?annotations[?'runengine.dev/spec'].hasValue() && job.spec.?managedBy.orValue('') != 'runengine.dev/manager')
  validations:
  # A CronJob that lacked the line before can still be suspended, and lose its finalizers.
  - expression: "!variables.lacksLine[0] || oldObject != null && variables.lacksLine[1]"
    reason: Forbidden
    messageExpression: >-
      'the annotation runengine.dev/spec would be ignored, as RunEngine does not manage this Job: add "managedBy: runengine.dev/manager" to ' +
      (variables.isJob ? 'spec' : 'spec.jobTemplate.spec') + ', or remove the annotation. Kubernetes 1.31 drops that line without its feature gate JobManagedBy'
