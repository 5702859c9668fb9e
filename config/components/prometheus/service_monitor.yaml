apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: runengine
  namespace: runengine-system
  labels:
    app.kubernetes.io/name: runengine
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: runengine
  endpoints:
  - port: metrics
    scheme: https
    authorization:
      credentials: {name: runengine-metrics-scraper, key: token}
    tlsConfig:
      # Each manager signs its own certificate at start.
      insecureSkipVerify: true
