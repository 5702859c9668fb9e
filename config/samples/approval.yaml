# Runs only for a request that a second person has approved.
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: purge
spec:
  approval:
    count: 1
    expiresAfterSeconds: 3600
  parameters:
  - {name: TENANT, pattern: "[a-z0-9-]+"}
  template:
    spec:
      containers:
      - name: runner
        image: busybox:1.36
        command: [sh, -c, 'echo "Purging $TENANT"']
