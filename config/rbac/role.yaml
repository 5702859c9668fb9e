---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: runengine-manager
rules:
- apiGroups:
  - ""
  resources:
  - configmaps
  - podtemplates
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - list
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - apps
  resources:
  - controllerrevisions
  verbs:
  - create
  - deletecollection
  - get
- apiGroups:
  - batch
  resources:
  - jobs
  verbs:
  - delete
  - list
  - patch
  - watch
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - runengine.dev
  resources:
  - runengines
  - runrequests
  verbs:
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - runengine.dev
  resources:
  - runengines/status
  verbs:
  - update
- apiGroups:
  - runengine.dev
  resources:
  - runfreezes
  verbs:
  - list
  - watch
- apiGroups:
  - runengine.dev
  resources:
  - runlocks
  verbs:
  - create
  - delete
  - get
  - list
  - update
  - watch
- apiGroups:
  - runengine.dev
  resources:
  - runmarkers
  verbs:
  - create
  - get
  - update
- apiGroups:
  - runengine.dev
  resources:
  - runrequests/status
  verbs:
  - patch
