apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: runengine-annotation
spec:
  policyName: runengine-annotation
  validationActions: [Deny]
