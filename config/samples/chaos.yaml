# Takes a Deployment away and cuts its network for five minutes. Both are undone however the run ends.
# A guard aborts it if checkout suffers, and a lock keeps other experiments on the shop away.
# The manager needs networkpolicies.networking.k8s.io in --cleanup-resources.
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
kind: Role
metadata:
  name: chaos
rules:
- apiGroups: [apps]
  resources: [deployments]
  resourceNames: [cart, checkout]
  verbs: [get]
- apiGroups: [apps]
  resources: [deployments/scale]
  resourceNames: [cart]
  verbs: [patch]
- apiGroups: [networking.k8s.io]
  resources: [networkpolicies]
  verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: chaos
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: chaos}
subjects:
- {kind: ServiceAccount, name: chaos}
---
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: chaos
spec:
  timeoutSeconds: 600
  lock: {name: shop}
  guards: [{container: checkout-is-up}]
  steps: [{name: inject}, {name: hold}]
  targets:
  - {group: apps, kind: Deployment, names: [cart]}
  cleanup:
    resources:
    - {group: networking.k8s.io, resource: networkpolicies}
    teardown:
      args:
      - |
        replicas=$(echo "$RUNENGINE_CHANGED_TARGETS" | sed -n 's/.*"replicas=\([0-9]*\)".*/\1/p')
        [ -z "$replicas" ] || kubectl scale deployment cart --replicas="$replicas"
  template:
    spec:
      serviceAccountName: chaos
      initContainers:
      - name: checkout-is-up
        image: alpine/kubectl:1.34.2
        restartPolicy: Always
        command: [sh, -c]
        args:
        - |
          trap 'exit 143' TERM
          up() { [ -n "$(timeout 20 kubectl get deployment checkout -o jsonpath='{.status.readyReplicas}')" ]; }
          until up; do sleep 2 & wait; done
          touch /tmp/steady
          while up; do sleep 2 & wait; done
          echo "checkout has no ready pod" | tee /dev/termination-log
          exit 1
        startupProbe:
          exec: {command: [test, -e, /tmp/steady]}
          periodSeconds: 1
          failureThreshold: 120
      containers:
      - name: runner
        image: alpine/kubectl:1.34.2
        env:
        - {name: HOLD_SECONDS, value: "300"}
        command: [sh, -ec]
        args:
        - |
          trap 'exit 143' TERM
          replicas=$(kubectl get deployment cart -o jsonpath='{.spec.replicas}')
          report() {
            echo '{"kind": "RunReport",
              "steps": [{"name": "inject", "state": "'$1'"}, {"name": "hold", "state": "'$2'"}],
              "targets": [{"group": "apps", "kind": "Deployment", "name": "cart",
                "state": "Changed", "data": "replicas='$replicas'"}]}' >/dev/termination-log
          }

          # The report comes before the change, since the runner can be killed between the two.
          report Running Waiting
          kubectl scale deployment cart --replicas=0
          kubectl create -f - <<YAML
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          metadata:
            name: isolate-cart
            labels: {runengine.dev/engine-uid: $RUNENGINE_UID}
          spec:
            podSelector:
              matchLabels: {app: cart}
            policyTypes: [Ingress]
          YAML

          report Passed Running
          echo "cart is down for $HOLD_SECONDS seconds"
          sleep "$HOLD_SECONDS" & wait
          report Passed Passed
