# For Jobs with managedBy: runengine.dev/manager. Without these rights the manager serves all else, and tells such Jobs in an event.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: runengine-jobs
rules:
- apiGroups: [batch]
  resources: [jobs]
  verbs: [get]
- apiGroups: [batch]
  resources: [jobs/status]
  verbs: [patch]
- apiGroups: [batch]
  resources: [jobs/finalizers]
  verbs: [update]
- apiGroups: [runengine.dev]
  resources: [runengines]
  verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: runengine-jobs
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: runengine-jobs
subjects:
- kind: ServiceAccount
  name: runengine-manager
