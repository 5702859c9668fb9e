# Names whoever asks for a run, for the clients that do not. The validating policies then check that name.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  name: runengine-name-callers
  labels:
    app.kubernetes.io/name: runengine
spec:
  # A name is not worth a refused run.
  failurePolicy: Ignore
  # A Job may get its managedBy from another policy.
  reinvocationPolicy: IfNeeded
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
    - apiGroups: [runengine.dev]
      apiVersions: ["*"]
      resources: [runrequests]
      operations: [CREATE]
      scope: Namespaced
    - apiGroups: [batch]
      apiVersions: [v1]
      resources: [jobs]
      operations: [CREATE]
      scope: Namespaced
  matchConditions:
  - name: fits
    expression: size(request.userInfo.username) <= 256
  # The engines that the manager makes for Jobs have their Jobs' names, and its answer to a restart asks for nothing.
  - name: asks-for-a-run
    expression: >-
      request.kind.kind == 'Job' ? dyn(object).spec.?managedBy.orValue('') == 'runengine.dev/manager' :
      request.kind.kind == 'RunRequest' ? dyn(object).spec.?requestedBy.orValue('') == '' :
      request.operation == 'CREATE' ?
      !['runengine.dev/job', 'runengine.dev/job-failed'].exists(key, dyn(object).metadata.?annotations[?key].hasValue()) :
      dyn(object).spec.?runID != dyn(oldObject).spec.?runID ||
      dyn(object).spec.engineState == dyn(oldObject).spec.engineState && dyn(object).spec != dyn(oldObject).spec &&
      !dyn(object).metadata.?annotations[?'runengine.dev/job'].hasValue() ||
      dyn(object).spec.engineState != dyn(oldObject).spec.engineState &&
      (dyn(object).spec.engineState in ['restart', 'continue'] ||
      dyn(object).spec.engineState == 'active' && dyn(oldObject).spec.engineState in ['stop', 'kill'])
  variables:
  - name: key
    expression: "request.operation == 'CREATE' ? 'runengine.dev/created-by' : 'runengine.dev/asked-by'"
  - name: value
    expression: >-
      (request.operation == 'CREATE' ? '' :
      string(dyn(oldObject).metadata.uid) + '/' + string(dyn(oldObject).metadata.generation + 1) + '/') + request.userInfo.username
  mutations:
  - patchType: JSONPatch
    jsonPatch:
      expression: >-
        request.kind.kind == 'RunRequest' ? [JSONPatch{op: 'add', path: '/spec/requestedBy', value: request.userInfo.username}] :
        has(dyn(object).metadata.annotations) ?
        [JSONPatch{op: 'add', path: '/metadata/annotations/' + jsonpatch.escapeKey(variables.key), value: variables.value}] :
        [JSONPatch{op: 'add', path: '/metadata/annotations', value: {variables.key: variables.value}}]
