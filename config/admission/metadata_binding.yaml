apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: runengine-metadata
spec:
  policyName: runengine-metadata
  validationActions: [Deny]
