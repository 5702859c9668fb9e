# The user "requester" asks for one run of the engine in approval.yaml.
apiVersion: runengine.dev/v1alpha1
kind: RunRequest
metadata:
  name: purge-acme
spec:
  engine: purge
  parameters: {TENANT: acme}
  reason: The contract has ended
  requestedBy: requester
