# Asks for one run of the engine in runbook.yaml.
apiVersion: runengine.dev/v1alpha1
kind: RunRequest
metadata:
  name: reindex-acme
spec:
  engine: reindex
  parameters: {TENANT: acme, DRY: "false"}
  reason: INC-204
