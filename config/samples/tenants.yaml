# Migrates six tenants, two at a time, after one has gone first. One of them fails until it is unfrozen.
apiVersion: v1
kind: ConfigMap
metadata:
  name: tenant-state # Stands in for the state of your databases.
data:
  frozen: initech
---
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: tenants
  labels:
    kind: migration
spec:
  workers:
    values: [acme, globex, initech, umbrella, hooli, wonka]
    parallelism: 2
    canary: 1
  template:
    spec:
      automountServiceAccountToken: false
      containers:
      - name: runner
        image: busybox:1.36
        env:
        - name: FROZEN
          valueFrom:
            configMapKeyRef: {name: tenant-state, key: frozen}
        command: [sh, -ec]
        args:
        - |
          echo "migrating $RUNENGINE_VALUE"
          if [ "$RUNENGINE_VALUE" = "$FROZEN" ]; then
            echo "the database is read-only" | tee /dev/termination-log
            exit 3
          fi
          echo done
