apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: runengine-name-callers
  labels:
    app.kubernetes.io/name: runengine
spec:
  policyName: runengine-name-callers
