apiVersion: batch/v1
kind: CronJob
metadata:
  name: nightly
spec:
  schedule: "0 3 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    metadata:
      annotations:
        runengine.dev/spec: |
          lock: {name: orders-db}
    spec:
      managedBy: runengine.dev/manager
      template:
        spec:
          restartPolicy: OnFailure
          containers:
          - name: main
            image: busybox:1.36
            command: [echo, Tidying]
