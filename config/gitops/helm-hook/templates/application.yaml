apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ quote .Release.Name }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/instance: {{ quote .Release.Name }}
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: {{ quote .Release.Name }}
    spec:
      containers:
      - name: application
        image: {{ quote .Values.image }}
        command: [sh, -c, 'trap exit TERM; echo "Serving with $SCHEMA"; while :; do sleep 3600 & wait; done']
        env:
        - name: SCHEMA
          value: {{ quote .Values.schema }}
