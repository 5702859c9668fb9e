apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: runengine-cleanup-resources
rules:
- apiGroups: [networking.k8s.io]
  resources: [networkpolicies]
  verbs: [list, delete]
- apiGroups: [""]
  resources: [configmaps, persistentvolumeclaims]
  verbs: [list, delete]
- apiGroups: [apps]
  resources: [deployments]
  verbs: [list, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: runengine-cleanup-resources
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: runengine-cleanup-resources
subjects:
- kind: ServiceAccount
  name: runengine-manager
  namespace: runengine-system
