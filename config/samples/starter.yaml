# The ServiceAccount alerts may start the engine reindex, and no other.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: alerts
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: start-reindex
rules:
- apiGroups: [runengine.dev]
  resources: [runrequests]
  verbs: [create, restricted, get, list, watch]
- apiGroups: [runengine.dev]
  resources: [runengines]
  resourceNames: [reindex]
  verbs: [start, get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: start-reindex
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: start-reindex
subjects:
- kind: ServiceAccount
  name: alerts
