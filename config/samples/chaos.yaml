# Cuts a Deployment's network and takes it away for five minutes. Both are undone however the run ends.
# A guard aborts it if checkout suffers, and a lock keeps other experiments on the shop away.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cart
spec:
  replicas: 2
  selector:
    matchLabels: {app: cart}
  template:
    metadata:
      labels: {app: cart}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
      - name: cart
        image: busybox:1.36
        command: [httpd, -f, -p, "8080"]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
spec:
  selector:
    matchLabels: {app: checkout}
  template:
    metadata:
      labels: {app: checkout}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
      - name: checkout
        image: busybox:1.36
        command: [httpd, -f, -p, "8080"]
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: chaos
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: chaos-scale
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: runengine-tool-scale}
subjects: [{kind: ServiceAccount, name: chaos}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: chaos-isolate
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: runengine-tool-isolate}
subjects: [{kind: ServiceAccount, name: chaos}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: chaos-watch-ready
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: runengine-tool-watch-ready}
subjects: [{kind: ServiceAccount, name: chaos}]
---
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: chaos
spec:
  timeoutSeconds: 600
  lock: {name: shop}
  guards:
  - {container: checkout-is-up, tool: [watch-ready, deployment/checkout]}
  steps:
  - {name: steady, tool: [watch-ready, deployment/cart]}
  - {name: cut, tool: [isolate, -l, app=cart]}
  - {name: outage, tool: [scale, deployment/cart, --to, "0", --for, 5m]}
  - {name: recovery, tool: [watch-ready, deployment/cart]}
  template:
    spec:
      serviceAccountName: chaos
