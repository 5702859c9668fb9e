# One role for each tool that calls the API server. They are bound to nobody, and join no other role:
# bind one to the ServiceAccount of an engine's pods, with a RoleBinding in the namespace of the targets.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: runengine-tool-delete-pods
rules:
- apiGroups: [""]
  resources: [pods]
  verbs: [list, delete]
- apiGroups: [""]
  resources: [pods/eviction]
  verbs: [create]
---
# The subresource scale would not do: the replicas and the note of how to undo them go in one write.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: runengine-tool-scale
rules:
- apiGroups: [apps]
  resources: [deployments, statefulsets, replicasets]
  verbs: [get, patch]
- apiGroups: [autoscaling]
  resources: [horizontalpodautoscalers]
  verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: runengine-tool-isolate
rules:
- apiGroups: [""]
  resources: [pods]
  verbs: [list]
- apiGroups: [networking.k8s.io]
  resources: [networkpolicies]
  verbs: [list, create, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: runengine-tool-watch-ready
rules:
- apiGroups: [""]
  resources: [pods]
  verbs: [list]
- apiGroups: [apps]
  resources: [deployments, statefulsets, replicasets]
  verbs: [get]
