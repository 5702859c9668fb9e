# For spec.records. Without these rights the manager serves all else, and tells the engines that ask for records.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: runengine-records
rules:
- apiGroups: [""]
  resources: [pods/log]
  verbs: [get]
- apiGroups: [runengine.dev]
  resources: [runrecords]
  verbs: [get, list, create, update, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: runengine-records
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: runengine-records
subjects:
- kind: ServiceAccount
  name: runengine-manager
