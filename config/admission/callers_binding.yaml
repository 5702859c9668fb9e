apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: runengine-callers
spec:
  policyName: runengine-callers
  validationActions: [Deny]
