# An ordinary Job, which one line hands to RunEngine.
apiVersion: batch/v1
kind: Job
metadata:
  name: backfill
spec:
  managedBy: runengine.dev/manager # the one line
  backoffLimit: 0 # no retries
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "busybox:1.36", command: [echo, Backfilling]}
