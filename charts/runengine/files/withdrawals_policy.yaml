# RBAC cannot narrow a delete to one's own objects, so a role asks for that with the verb "withdraw-only".
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: runengine-withdrawals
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
      operations: [DELETE]
      scope: Namespaced
  matchConditions:
  - name: may-only-withdraw
    expression: >-
      authorizer.group('runengine.dev').resource('runrequests').namespace(request.namespace).check('withdraw-only').allowed() &&
      !authorizer.group('runengine.dev').resource('runrequests').namespace(request.namespace).check('deletecollection').allowed()
  # The manager and the garbage collector may have that verb through a group. One expression can afford only two checks.
  - name: is-no-controller
    expression: >-
      !authorizer.group('runengine.dev').resource('runrequests').subresource('status').namespace(request.namespace).check('patch').allowed()
  validations:
  - expression: oldObject.spec.?requestedBy.orValue('') == request.userInfo.username
    reason: Forbidden
    messageExpression: >-
      'you may withdraw only a request whose spec.requestedBy is "' + request.userInfo.username + '": ask someone who may delete all requests'
  # Its name keeps a repeat from running again.
  - expression: oldObject.?status.?phase.orValue('Waiting') in ['Waiting', 'AwaitingApproval', 'Running']
    reason: Forbidden
    message: "the request has ended, so there is nothing to withdraw"
  - expression: "!dyn(oldObject).metadata.?labels[?'runengine.dev/event'].hasValue()"
    reason: Forbidden
    message: "the request keeps a repeat of its event from running again: ask someone who may delete all requests"
