# The manager as local clusters run it.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../../config/default
- cleanup-resources.yaml
- sinks.yaml
components:
- ../../config/components/notifications
- ../../config/components/readiness-inspection
- ../../config/components/watch-secrets
patches:
- target:
    kind: Deployment
    name: runengine-manager
  # The image is loaded into the node, so a missing one should say so at once.
  patch: |
    - op: replace
      path: /spec/template/spec/containers/0/imagePullPolicy
      value: Never
    - op: add
      path: /spec/template/spec/containers/0/args/-
      value: --cleanup-resources=networkpolicies.networking.k8s.io,configmaps,persistentvolumeclaims,deployments.apps
