apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: runengine-system
resources:
- deployment.yaml
- disruption_budget.yaml
configurations:
- images.yaml
