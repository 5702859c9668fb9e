# Puts the name of whoever asks for a run into its record, whatever their client. It needs Kubernetes 1.36.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- policy.yaml
- binding.yaml
