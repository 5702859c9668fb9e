# Reports a change, and has a teardown that is told of it.
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: teardown
spec:
  cleanup:
    teardown:
      args: ['echo "$RUNENGINE_REASON: undoing $RUNENGINE_CHANGED_TARGETS"']
      timeoutSeconds: 60
  template:
    spec:
      containers:
      - name: runner
        image: busybox:1.36
        command: [sh, -c]
        args:
        - |
          echo "runengine: target Flag/slow-cart Changed off" >>/dev/termination-log
          exit 1
