# The e2e test of notifications fills it in, once its receiver has an address.
apiVersion: v1
kind: Secret
metadata:
  name: runengine-sinks
  namespace: runengine-system
stringData:
  sinks.yaml: "sinks: []"
