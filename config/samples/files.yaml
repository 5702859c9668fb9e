# Keeps what the runner leaves in a folder.
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: files
spec:
  files:
    path: /results
  template:
    spec:
      containers:
      - name: runner
        image: busybox:1.36
        command: [sh, -c, 'echo p99,212ms >/results/latency.csv']
