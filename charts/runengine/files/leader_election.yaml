apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: runengine-leader-election
rules:
# RBAC cannot limit a create to one name. The list shows whether a shard serves the same engines.
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create, list]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [runengine-manager]
  verbs: [get, update]
# A new leader announces itself with an event.
- apiGroups: [""]
  resources: [events]
  verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: runengine-leader-election
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: runengine-leader-election
subjects:
- kind: ServiceAccount
  name: runengine-manager
