apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: runengine-requests
spec:
  policyName: runengine-requests
  validationActions: [Deny]
