# An indexed Job whose three pods start together.
apiVersion: batch/v1
kind: Job
metadata:
  name: shards
  annotations:
    runengine.dev/spec: |
      workers: {startTogether: true}
spec:
  managedBy: runengine.dev/manager
  completionMode: Indexed
  completions: 3
  parallelism: 3
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: shard
        image: busybox:1.36
        command: [sh, -c, 'echo "shard $JOB_COMPLETION_INDEX on $HOSTNAME"']
