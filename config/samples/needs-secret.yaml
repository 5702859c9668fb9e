# Cannot start until the Secret "database" exists.
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: needs-secret
spec:
  template:
    spec:
      containers:
      - name: runner
        image: busybox:1.36
        command: [echo, Connected]
        envFrom:
        - secretRef: {name: database}
