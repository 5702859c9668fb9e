# The component name-callers for Kubernetes 1.34 and 1.35. The API server needs the feature gate
# MutatingAdmissionPolicy, and --runtime-config=admissionregistration.k8s.io/v1beta1=true.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
components:
- ../name-callers
patches:
- target:
    group: admissionregistration.k8s.io
    name: runengine-name-callers
  patch: |
    - op: replace
      path: /apiVersion
      value: admissionregistration.k8s.io/v1beta1
