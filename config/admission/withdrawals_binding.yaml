apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: runengine-withdrawals
spec:
  policyName: runengine-withdrawals
  validationActions: [Deny]
