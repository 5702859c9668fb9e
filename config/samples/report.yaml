# Reports a step and an output through its termination message.
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: report
spec:
  steps:
  - name: measure
  template:
    spec:
      containers:
      - name: runner
        image: busybox:1.36
        command:
        - sh
        - -c
        - |
          took=212ms
          echo "runengine: step measure Passed" >>/dev/termination-log
          echo "runengine: output p99=$took" >>/dev/termination-log
