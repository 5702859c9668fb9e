# Splits work over an init container, the runner and a second container that must succeed too.
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: work
spec:
  workContainers: [reindex]
  cleanup:
    teardown:
      command: [echo, unlocked]
      skipContainers: [lock]
  template:
    spec:
      initContainers:
      - name: lock
        image: busybox:1.36
        command: [echo, locked]
      containers:
      - name: runner
        image: busybox:1.36
        command: [echo, copied]
      - name: reindex
        image: busybox:1.36
        command: [sh, -c, sleep 2; echo reindexed]
