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
  resources: [runrequests, runrecords, runlocks, runmarkers]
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
  resources: [runrecords, runlocks, runmarkers]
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
  resources: [runengines, runrequests]
  verbs: [get, list, watch, create, update, patch, delete, deletecollection]
# The admission policies ask for these verbs. With start for every name, restricted takes
# nothing away: it is here because one can only grant a verb that one has.
- apiGroups: [runengine.dev]
  resources: [runengines]
  verbs: [start, approve]
- apiGroups: [runengine.dev]
  resources: [runrequests]
  verbs: [restricted]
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
- apiGroups: [""]
  resources: [podtemplates]
  verbs: [get]
