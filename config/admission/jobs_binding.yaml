apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: runengine-jobs
spec:
  policyName: runengine-jobs
  validationActions: [Deny]
