# The manager acts with its own rights, so an engine's author must hold those that the engine uses.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: runengine-authors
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
  matchConditions:
  # It lists the harmless fields, so that a new field is guarded from the start.
  # dyn() compares the stored JSON: typed CEL cannot see the template's quantities.
  - name: changes-what-runs
    expression: >-
      request.operation == 'CREATE' ||
      object.metadata.generation != oldObject.metadata.generation &&
      [dyn(object.spec), dyn(oldObject.spec)].exists(spec, spec.exists(field,
      !(field in ['engineState', 'timeoutSeconds', 'degradedAfterSeconds', 'historyLimit']) &&
      dyn(object.spec)[?field] != dyn(oldObject.spec)[?field] &&
      (field != 'schedule' || !has(object.spec.schedule) || !has(oldObject.spec.schedule) ||
      spec.schedule.exists(part, part != 'suspend' &&
      dyn(object.spec).schedule[?part] != dyn(oldObject.spec).schedule[?part]))))
  variables:
  - name: pods
    expression: authorizer.group('').resource('pods').namespace(request.namespace)
  - name: declared
    expression: dyn(object.spec).?cleanup.?resources.orValue([])
  - name: kinds
    expression: >-
      variables.declared.map(kind,
      authorizer.group(kind.?group.orValue('')).resource(kind.resource).namespace(request.namespace))
  - name: refusals
    expression: >-
      variables.declared.map(kind,
      'spec.cleanup.resources has the manager delete ' + kind.resource +
      (kind.?group.orValue('') == '' ? '' : '.' + kind.group) +
      ', which you may not do in namespace ' + request.namespace + ': ask for that right, or remove the entry')
  # The schema's rules cannot read a parameter's default and enum. The manager checks them too, but only when it needs them.
  - name: parameters
    expression: >-
      request.operation == 'UPDATE' && dyn(object.spec).?parameters == dyn(oldObject.spec).?parameters ? [] :
      dyn(object.spec).?parameters.orValue([])
  - name: mistakes
    expression: >-
      variables.parameters.map(p, [p.?enum.orValue([]) + (has(p.default) ? [p.default] : [])].map(values,
      p.type == 'String' && values.exists(v, type(v) != string) ?
      p.name + ' is a String, and YAML may have changed a value that has no quotes: put its default and enum in quotes' :
      p.type != 'String' && values.exists(v, type(v) == double ||
      !string(v).matches(p.type == 'Boolean' ? '^(true|false)$' : '^(0|-?[1-9][0-9]*)$')) ?
      p.name + ' has a default or enum that is not of its type: a Boolean is true or false, and an Integer is like 42' :
      !has(p.default) ? '' :
      has(p.enum) && !p.enum.exists(v, string(v) == string(p.default)) ? p.name + ' has a default that is not in enum' :
      has(p.maxLength) && size(string(p.default)) > p.maxLength ? p.name + ' has a default that is longer than maxLength' :
      has(p.pattern) && !p.pattern.matches('[{]|[(][?][msU]*i|[\\\\]Q') && !string(p.default).matches('^(?:' + p.pattern + ')$') ?
      p.name + ' has a default that does not match pattern' : '')[0]).filter(mistake, mistake != '')
  validations:
  - expression: size(variables.mistakes) == 0
    reason: Invalid
    messageExpression: "'parameter ' + string(variables.mistakes[0])"
  - expression: variables.pods.check('create').allowed()
    reason: Forbidden
    messageExpression: >-
      'an engine runs pods, which you may not create in namespace ' + request.namespace +
      ': ask for that right; without it you can still stop and restart an engine through spec.engineState'
  - expression: >-
      !dyn(object.spec).?inspectReadiness.orValue(false) || variables.pods.subresource('proxy').check('get').allowed()
    reason: Forbidden
    messageExpression: >-
      'spec.inspectReadiness has the manager get pods/proxy, which you may not do in namespace ' + request.namespace +
      ': ask for that right, or remove the field'
  - expression: >-
      request.operation == 'CREATE' || dyn(object.spec).?approval == dyn(oldObject.spec).?approval ||
      authorizer.group('runengine.dev').resource('runengines').namespace(request.namespace).name(request.name).check('approve').allowed()
    reason: Forbidden
    messageExpression: >-
      'adding, changing or removing spec.approval takes the verb approve on runengines/' + request.name +
      ', which you lack in namespace ' + request.namespace + ': leave the field as it is, or ask for that right'
  # CEL's cost limit allows one expression only two checks, so each entry has an expression of its own.
  - expression: size(variables.kinds) <= 16
    message: "this policy can check only 16 entries of spec.cleanup.resources: upgrade it along with the CRD"
  - expression: size(variables.kinds) <= 0 || variables.kinds[0].check('delete').allowed()
    reason: Forbidden
    messageExpression: string(variables.refusals[0])
  - expression: size(variables.kinds) <= 1 || variables.kinds[1].check('delete').allowed()
    reason: Forbidden
    messageExpression: string(variables.refusals[1])
  - expression: size(variables.kinds) <= 2 || variables.kinds[2].check('delete').allowed()
    reason: Forbidden
    messageExpression: string(variables.refusals[2])
  - expression: size(variables.kinds) <= 3 || variables.kinds[3].check('delete').allowed()
    reason: Forbidden
    messageExpression: string(variables.refusals[3])
  - expression: size(variables.kinds) <= 4 || variables.kinds[4].check('delete').allowed()
    reason: Forbidden
    messageExpression: string(variables.refusals[4])
  - expression: size(variables.kinds) <= 5 || variables.kinds[5].check('delete').allowed()
    reason: Forbidden
    messageExpression: string(variables.refusals[5])
  - expression: size(variables.kinds) <= 6 || variables.kinds[6].check('delete').allowed()
    reason: Forbidden
    messageExpression: string(variables.refusals[6])
  - expression: size(variables.kinds) <= 7 || variables.kinds[7].check('delete').allowed()
    reason: Forbidden
    messageExpression: string(variables.refusals[7])
  - expression: size(variables.kinds) <= 8 || variables.kinds[8].check('delete').allowed()
    reason: Forbidden
    messageExpression: string(variables.refusals[8])
  - expression: size(variables.kinds) <= 9 || variables.kinds[9].check('delete').allowed()
    reason: Forbidden
    messageExpression: string(variables.refusals[9])
  - expression: size(variables.kinds) <= 10 || variables.kinds[10].check('delete').allowed()
    reason: Forbidden
    messageExpression: string(variables.refusals[10])
  - expression: size(variables.kinds) <= 11 || variables.kinds[11].check('delete').allowed()
    reason: Forbidden
    messageExpression: string(variables.refusals[11])
  - expression: size(variables.kinds) <= 12 || variables.kinds[12].check('delete').allowed()
    reason: Forbidden
    messageExpression: string(variables.refusals[12])
  - expression: size(variables.kinds) <= 13 || variables.kinds[13].check('delete').allowed()
    reason: Forbidden
    messageExpression: string(variables.refusals[13])
  - expression: size(variables.kinds) <= 14 || variables.kinds[14].check('delete').allowed()
    reason: Forbidden
    messageExpression: string(variables.refusals[14])
  - expression: size(variables.kinds) <= 15 || variables.kinds[15].check('delete').allowed()
    reason: Forbidden
    messageExpression: string(variables.refusals[15])
