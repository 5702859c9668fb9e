# Hands the manager each new Job in a namespace with the label runengine.dev/manage-jobs: "true".
# Add it to the kustomization that has config/default, so that it goes with the manager. It needs Kubernetes 1.36.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- policy.yaml
- binding.yaml
