# "kubectl runengine adopt" has the same exceptions, in internal/plugin/adopt.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  name: runengine-manage-jobs
  labels:
    app.kubernetes.io/name: runengine
spec:
  failurePolicy: Fail
  reinvocationPolicy: Never
  matchConstraints:
    # The defaults are spelled out, because a server-side apply would otherwise see them as drift.
    matchPolicy: Equivalent
    objectSelector: {}
    namespaceSelector:
      matchLabels:
        runengine.dev/manage-jobs: "true"
    resourceRules:
    - apiGroups: [batch]
      apiVersions: [v1]
      resources: [jobs]
      operations: [CREATE]
      scope: Namespaced
    - apiGroups: [batch]
      apiVersions: [v1]
      resources: [cronjobs]
      operations: [CREATE, UPDATE]
      scope: Namespaced
  matchConditions:
  # Other CronJobs stay as they are, so that their Jobs go back to Kubernetes when the label or the manager goes.
  # One with the annotation cannot go back, and the policy runengine-annotation would refuse it without the line.
  - name: job-or-annotated-cronjob
    expression: request.kind.kind == 'Job' || dyn(object).spec.jobTemplate.?metadata.?annotations[?'runengine.dev/spec'].hasValue()
  - name: not-managed-queued-or-spawned
    expression: >-
      [request.kind.kind == 'Job' ? dyn(object) : dyn(object).spec.jobTemplate].all(job,
      job.spec.?managedBy.orValue('') == '' &&
      !job.?metadata.?labels[?'kueue.x-k8s.io/queue-name'].hasValue() &&
      !job.?metadata.?labels[?'runengine.dev/engine-uid'].hasValue())
  mutations:
  - patchType: JSONPatch
    jsonPatch:
      expression: >-
        [JSONPatch{op: 'add', path: request.kind.kind == 'Job' ? '/spec/managedBy' : '/spec/jobTemplate/spec/managedBy', value: 'runengine.dev/manager'}]
