# A run that fails, and tells the sink "ops". That hears what the runner writes to /dev/termination-log, and nothing of its log.
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: backup
spec:
  notify:
  - to: ops
    when: [Failed, CleanupFailed, Stuck, Recovered]
  template:
    spec:
      containers:
      - name: runner
        image: busybox:1.36
        command: [sh, -c, 'echo "The bucket is full" | tee /dev/termination-log; exit 3']
