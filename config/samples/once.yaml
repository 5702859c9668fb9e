# A migration that runs once for each runID, and never beside another on the same database.
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: migrate
spec:
  runID: schema-41
  lock:
    name: orders-db
    waitSeconds: 3600
  template:
    spec:
      containers:
      - name: runner
        image: busybox:1.36
        command: [sh, -c, 'echo "Migrating to $RUNENGINE_RUN_ID"']
