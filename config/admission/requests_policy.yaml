# The manager believes the names in a request, so they must be those of whoever wrote them.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: runengine-requests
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
      resources: [runrequests]
      operations: [CREATE, UPDATE]
      scope: Namespaced
  variables:
  - name: creating
    expression: request.operation == 'CREATE'
  # The manager rejects a restored copy, so the names in one count for nothing. If it were refused, its original's maker would run it again.
  - name: origins
    expression: >-
      [dyn(object), dyn(oldObject)].filter(each, each != null).map(each, each.metadata.?annotations[?'runengine.dev/origin'].orValue(''))
  - name: copies
    expression: >-
      variables.origins.map(origin, string(origin).startsWith(object.metadata.name + '/') && origin != object.metadata.name + '/' + string(dyn(object).metadata.uid))
  - name: restoring
    expression: variables.creating && variables.copies[0]
  - name: caller
    expression: request.userInfo.username
  - name: engine
    expression: >-
      authorizer.group('runengine.dev').resource('runengines').namespace(request.namespace).name(object.spec.engine)
  - name: requester
    expression: object.spec.?requestedBy.orValue('')
  # An AWS library makes up such a session name for one login, so it may be anyone's who has that role.
  - name: generatedSession
    expression: >-
      [string(variables.requester), string(variables.caller)].exists(name, name.matches(
      '(?i)(^|[/:])(botocore-session|aws-?(cli|sdk|[a-z]+-sdk)[-a-z]*)-[0-9]+$|assumed-role/[^/]+/([0-9]{10,}|i-[0-9a-f]{8,}|[-0-9a-f]{32,}|EKSGetTokenAuth)$'))
  - name: approvals
    expression: dyn(object.spec).?approvals.orValue([])
  - name: earlier
    expression: "variables.creating ? [] : dyn(oldObject.spec).?approvals.orValue([])"
  - name: written
    expression: variables.approvals.filter(approval, !variables.restoring && !(approval in variables.earlier))
  - name: removed
    expression: variables.earlier.filter(approval, !(approval in variables.approvals))
  # The CRD keeps a rejection from changing.
  - name: rejects
    expression: has(object.spec.rejection) && !variables.restoring && (variables.creating || !has(oldObject.spec.rejection))
  - name: answers
    expression: variables.rejects || size(variables.written) > 0 || size(variables.removed) > 0
  validations:
  - expression: "!variables.creating || !variables.answers"
    reason: Forbidden
    message: "a new request has no approvals and no rejection: create it without them, and approvers add theirs"
  # Only the first denial is told. The manager forges an approval in a dry run and looks for
  # these words, so no rule that an update can break comes before this one.
  - expression: >-
      variables.written.all(approval, approval.by == variables.caller) &&
      (!variables.rejects || object.spec.rejection.by == variables.caller)
    reason: Forbidden
    messageExpression: >-
      'an approval or a rejection carries the name of whoever writes it: yours is "' + variables.caller + '"'
  - expression: variables.removed.all(approval, approval.by == variables.caller)
    reason: Forbidden
    message: "an approval can be removed only by whoever gave it: add yours to spec.approvals, and keep the others"
  - expression: "!variables.answers || variables.engine.check('approve').allowed()"
    reason: Forbidden
    messageExpression: >-
      'approving or rejecting takes the verb approve on runengines/' + object.spec.engine +
      ', which you lack in namespace ' + request.namespace + ': ask an approver, or ask for that right'
  - expression: size(variables.written) == 0 || variables.requester != variables.caller
    reason: Forbidden
    message: "you made this request, so you cannot approve it: ask another approver"
  - expression: >-
      size(variables.written) == 0 || !variables.generatedSession ||
      variables.requester.find('^.*[/:]') != variables.caller.find('^.*[/:]')
    reason: Forbidden
    message: "a generated session name does not tell you from the requester: ask an approver with another role, or both log in with personal session names"
  - expression: >-
      variables.creating || !variables.answers ||
      oldObject.?status.?phase.orValue('Waiting') in ['Waiting', 'AwaitingApproval']
    reason: Forbidden
    messageExpression: >-
      'the request is ' + oldObject.status.phase + ', and takes no more answers' +
      (oldObject.status.phase == 'Running' ? ': to stop its run, delete it' : '')
  - expression: "!variables.creating || variables.restoring || variables.requester in ['', variables.caller]"
    reason: Forbidden
    messageExpression: >-
      'spec.requestedBy is the name of whoever creates the request: set it to "' + variables.caller + '"'
  # RBAC cannot narrow a create by a field, so a role asks for that with the verb "restricted".
  - expression: >-
      !variables.creating ||
      !authorizer.group('runengine.dev').resource('runrequests').namespace(request.namespace).check('restricted').allowed() ||
      variables.engine.check('start').allowed()
    reason: Forbidden
    messageExpression: >-
      'you may start only some engines in namespace ' + request.namespace +
      ': ask for the verb start on runengines/' + object.spec.engine
  - expression: variables.creating || !variables.copies[1] || variables.copies[0] || oldObject.?status.?phase.orValue('') == 'Rejected'
    reason: Forbidden
    message: "a restored copy keeps its annotation runengine.dev/origin: to run it, make another request"
