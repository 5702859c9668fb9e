# Works until it is stopped, and then undoes its change.
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: maintenance
spec:
  cleanup:
    teardown:
      command: [echo, Leaving maintenance mode]
  template:
    spec:
      containers:
      - name: runner
        image: busybox:1.36
        command: [sh, -c, 'trap "exit 143" TERM; echo Entering maintenance mode; sleep 3600 & wait']
