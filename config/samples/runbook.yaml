# A runbook: it runs only when asked, with values that the request gives.
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: reindex
spec:
  parameters:
  - {name: TENANT, pattern: "[a-z0-9-]+", description: The tenant to reindex}
  - {name: DRY, type: Boolean, default: "true"}
  template:
    spec:
      containers:
      - name: runner
        image: busybox:1.36
        command: [sh, -c, 'echo "Reindexing $TENANT, dry: $DRY"']
