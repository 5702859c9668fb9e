# Keeps more records than the default, with room for long logs.
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: nightly
spec:
  records:
    keep: 30
  template:
    spec:
      containers:
      - name: runner
        image: busybox:1.36
        command: [sh, -c, 'echo "Run $RUNENGINE_RUN has reindexed everything"']
