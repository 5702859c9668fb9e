# The dashboard, for a Grafana that loads ConfigMaps with this label. Add it to a kustomization that has config/default.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
- name: runengine-dashboard
  namespace: runengine-system
  files: [runengine.json=dashboard.json]
  options:
    disableNameSuffixHash: true
    labels:
      app.kubernetes.io/name: runengine
      grafana_dashboard: "1"
