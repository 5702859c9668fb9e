# Holds an application back until its migration has completed. Put in your own source and paths.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: migrate
  namespace: flux-system
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./migrate
  interval: 10m
  prune: true
  wait: true
  timeout: 35m # longer than the engine's timeoutSeconds
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: shop
  namespace: flux-system
spec:
  # The migration's source. With another, its previous success would let this revision through.
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./shop
  interval: 10m
  prune: true
  dependsOn:
  - name: migrate
