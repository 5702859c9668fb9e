# The manager makes an engine from a managed Job's metadata, and a teardown there is a command.
# Kubernetes keeps whoever may only patch a Job from changing what it runs, and so does this.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: runengine-jobs
spec:
  failurePolicy: Fail
  matchConstraints:
    # The defaults are spelled out, because a server-side apply would otherwise see them as drift.
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
    - apiGroups: [batch]
      apiVersions: [v1]
      # A write of the status can change annotations too.
      resources: [jobs, jobs/status]
      operations: [UPDATE]
      scope: Namespaced
  matchConditions:
  # It is one condition, so that no other Job costs a question to the authorizer.
  - name: managed-and-may-not-create
    expression: >-
      oldObject.spec.?managedBy.orValue('') == 'runengine.dev/manager' &&
      !authorizer.group('').resource('pods').namespace(request.namespace).check('create').allowed() &&
      !authorizer.group('batch').resource('jobs').namespace(request.namespace).check('create').allowed()
  variables:
  - name: before
    expression: dyn(oldObject).metadata
  - name: after
    expression: dyn(object).metadata
  - name: remedy
    expression: >-
      ' of a managed Job takes the right to create pods or Jobs in namespace ' + request.namespace +
      ': leave that as it is; without it you can still suspend and resume the Job'
  validations:
  - expression: >-
      [variables.before, variables.after].all(metadata, metadata.?annotations.orValue({}).all(key,
      !key.startsWith('runengine.dev/') || variables.before.?annotations[?key] == variables.after.?annotations[?key]))
    reason: Forbidden
    messageExpression: "'changing the runengine.dev annotations' + variables.remedy"
