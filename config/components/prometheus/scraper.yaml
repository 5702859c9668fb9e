# The ServiceMonitor's own identity. OpenShift does not let a ServiceMonitor use Prometheus' token file.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: runengine-metrics-scraper
  namespace: runengine-system
  labels:
    app.kubernetes.io/name: runengine
automountServiceAccountToken: false
---
# Kubernetes fills in the token. It deletes a Secret whose account is missing, so the account comes first.
apiVersion: v1
kind: Secret
metadata:
  name: runengine-metrics-scraper
  namespace: runengine-system
  labels:
    app.kubernetes.io/name: runengine
  annotations:
    kubernetes.io/service-account.name: runengine-metrics-scraper
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: runengine-metrics-scraper
  labels:
    app.kubernetes.io/name: runengine
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: runengine-metrics-reader
subjects:
- kind: ServiceAccount
  name: runengine-metrics-scraper
  namespace: runengine-system
