# The manager keeps in an engine's metadata what it must still clean up, and what has run. Whoever may
# create pods could do that work by hand. Nobody else may change these parts.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: runengine-metadata
spec:
  failurePolicy: Fail
  matchConstraints:
    # The defaults are spelled out, because a server-side apply would otherwise see them as drift.
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
    - apiGroups: [runengine.dev]
      apiVersions: ["*"]
      resources: [runengines]
      operations: [UPDATE]
      scope: Namespaced
  matchConditions:
  # This comes first so that no amount of metadata can make the checks too costly for the manager's own writes.
  - name: may-not-create-pods
    expression: "!authorizer.group('').resource('pods').namespace(request.namespace).check('create').allowed()"
  variables:
  - name: before
    expression: dyn(oldObject).metadata
  - name: after
    expression: dyn(object).metadata
  - name: remedy
    expression: >-
      ' takes the right to create pods in namespace ' + request.namespace +
      ': leave that as it is; without it you can still stop, kill, restart and acknowledge an engine'
  validations:
  - expression: >-
      variables.before.?finalizers.orValue([]).filter(name, name.startsWith('runengine.dev/')) ==
      variables.after.?finalizers.orValue([]).filter(name, name.startsWith('runengine.dev/'))
    reason: Forbidden
    messageExpression: "'changing the finalizers of runengine.dev' + variables.remedy"
  # It names the harmless annotations, so that a new one is guarded from the start.
  - expression: >-
      [variables.before, variables.after].all(metadata, metadata.?annotations.orValue({}).all(key,
      !key.startsWith('runengine.dev/') || key in ['runengine.dev/acknowledge', 'runengine.dev/asked-by'] ||
      variables.before.?annotations[?key] == variables.after.?annotations[?key]))
    reason: Forbidden
    messageExpression: "'changing the annotations of runengine.dev' + variables.remedy"
  # It gives the series, and in another series a runID has not run.
  - expression: variables.before.?generateName == variables.after.?generateName
    reason: Forbidden
    messageExpression: "'changing generateName' + variables.remedy"
  # An owner that does not exist has the engine deleted. The garbage collector has the right to delete.
  - expression: >-
      variables.before.?ownerReferences.orValue([]) == variables.after.?ownerReferences.orValue([]) ||
      authorizer.group('runengine.dev').resource('runengines').namespace(request.namespace).name(request.name).check('delete').allowed()
    reason: Forbidden
    messageExpression: "'changing the ownerReferences of an engine that you may not delete' + variables.remedy"
