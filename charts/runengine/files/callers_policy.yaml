# A run's record says who asked for it, so nobody may write another's name. The manager goes by the same
# rules, in internal/model/enginestate/callers.go.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: runengine-callers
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
      operations: [CREATE, UPDATE]
      scope: Namespaced
    - apiGroups: [batch]
      apiVersions: [v1]
      # A write of the status can change annotations too.
      resources: [jobs, jobs/status]
      operations: [CREATE, UPDATE]
      scope: Namespaced
  matchConditions:
  - name: has-a-name
    expression: >-
      ['runengine.dev/created-by', 'runengine.dev/asked-by'].exists(key, dyn(object).metadata.?annotations[?key].hasValue())
  variables:
  - name: caller
    expression: request.userInfo.username
  # It has the new object's, and the old one's if there is one. A copy's name counts for nothing, so any tool can restore it.
  - name: creators
    expression: >-
      [dyn(object), dyn(oldObject)].filter(each, each != null).map(each, each.metadata).map(each,
      each.?annotations[?'runengine.dev/origin'].orValue(each.name + '/' + each.uid) == each.name + '/' + each.uid ?
      each.?annotations[?'runengine.dev/created-by'].orValue('') : '')
  - name: asked
    expression: dyn(object).metadata.?annotations[?'runengine.dev/asked-by'].orValue('')
  - name: askedParts
    expression: string(variables.asked).split('/', 3)
  validations:
  # The manager passes a Job's on to its engine.
  - expression: >-
      variables.creators[0] in ['', variables.caller] || oldObject != null && variables.creators[0] == variables.creators[1] ||
      request.kind.kind == 'RunEngine' &&
      authorizer.group('runengine.dev').resource('runengines').subresource('status').namespace(request.namespace).check('update').allowed()
    reason: Forbidden
    messageExpression: >-
      'the annotation runengine.dev/created-by is the name of whoever writes it: set it to "' + variables.caller + '", or leave it out'
  # One for another engine, or for an edit that is long past, counts for nothing.
  - expression: >-
      oldObject == null || variables.asked == dyn(oldObject).metadata.?annotations[?'runengine.dev/asked-by'].orValue('') ||
      size(variables.askedParts) < 3 || variables.askedParts[0] != dyn(object).metadata.uid || !variables.askedParts[1].matches('^[0-9]{1,18}$') ||
      int(variables.askedParts[1]) < object.metadata.generation - 1 ||
      int(variables.askedParts[1]) <= object.metadata.generation && variables.askedParts[2] == variables.caller
    reason: Forbidden
    messageExpression: >-
      'the annotation runengine.dev/asked-by names whoever makes an edit, and that edit: yours is "' +
      string(dyn(object).metadata.uid) + '/' + string(object.metadata.generation) + '/' + variables.caller + '"'
