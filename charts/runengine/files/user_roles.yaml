# The first three join Kubernetes' own view, edit and admin roles. None may write the status,
# which tells the manager what to run and to remove, nor a record or a marker. All three
# built-in roles can read pods/log, so a record shows them nothing more.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: runengine-view
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
- apiGroups: [runengine.dev]
  resources: [runengines]
  verbs: [get, list, watch]
- apiGroups: [runengine.dev]
  resources: [runrequests, runrecords, runfreezes, runlocks, runmarkers]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: runengine-edit
  labels:
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
- apiGroups: [runengine.dev]
  resources: [runengines, runrequests]
  verbs: [get, list, watch, create, update, patch, delete, deletecollection]
- apiGroups: [runengine.dev]
  resources: [runengines]
  verbs: [start]
- apiGroups: [runengine.dev]
  resources: [runrecords, runfreezes, runlocks, runmarkers]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: runengine-admin
  labels:
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
- apiGroups: [runengine.dev]
  resources: [runengines, runrequests, runfreezes]
  verbs: [get, list, watch, create, update, patch, delete, deletecollection]
# The admission policies ask for these verbs. Beside the others, restricted and withdraw-only
# take nothing away: they are here because one can only grant a verb that one has.
- apiGroups: [runengine.dev]
  resources: [runengines]
  verbs: [start, approve]
- apiGroups: [runengine.dev]
  resources: [runrequests]
  verbs: [restricted, withdraw-only]
- apiGroups: [runengine.dev]
  resources: [runrecords, runlocks, runmarkers]
  verbs: [get, list, watch]
# For kubectl runengine unlock.
- apiGroups: [runengine.dev]
  resources: [runlocks]
  verbs: [update, delete]
---
# Starts runs of engines as they are, and sees how they went.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: runengine-starter
rules:
- apiGroups: [runengine.dev]
  resources: [runengines]
  verbs: [get, list, watch, start]
- apiGroups: [runengine.dev]
  resources: [runrequests]
  verbs: [get, list, watch, create]
# The admission policy keeps this to one's own requests.
- apiGroups: [runengine.dev]
  resources: [runrequests]
  verbs: [delete, withdraw-only]
- apiGroups: [runengine.dev]
  resources: [runfreezes]
  verbs: [get, list, watch]
---
# Reads what a request would run, and approves or rejects it.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: runengine-approver
rules:
- apiGroups: [runengine.dev]
  resources: [runengines]
  verbs: [get, list, watch, approve]
- apiGroups: [runengine.dev]
  resources: [runrequests]
  verbs: [get, list, watch, patch]
- apiGroups: [runengine.dev]
  resources: [runfreezes]
  verbs: [get, list, watch]
- apiGroups: [""]
  resources: [podtemplates]
  verbs: [get]
