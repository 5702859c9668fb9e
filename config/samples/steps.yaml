# Three steps, each in a pod of its own. The second has a worker for each tenant.
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: steps
spec:
  template:
    spec:
      containers:
      - name: runner
        image: busybox:1.36
        command: [sh, -ec]
  steps:
  - name: backup
    args: ['echo "runengine: output FILE=orders-$RUNENGINE_RUN.sql" >>/dev/termination-log']
  - name: migrate
    args: ['echo "Migrating $RUNENGINE_VALUE, with $RUNENGINE_OUTPUT_FILE to fall back on"']
    workers: {values: [acme, globex], parallelism: 1}
    retry: {limit: 1}
  - name: verify
    args: [echo All is well]
    timeoutSeconds: 60
