apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: runengine-manage-jobs
  labels:
    app.kubernetes.io/name: runengine
spec:
  policyName: runengine-manage-jobs
