apiVersion: batch/v1
kind: Job
metadata:
  name: tidy
  annotations:
    runengine.dev/spec: |
      lock: {name: orders-db}
      cleanup:
        teardown: {command: [echo, Leaving maintenance mode]}
spec:
  managedBy: runengine.dev/manager
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: busybox:1.36
        command: [echo, Tidying]
