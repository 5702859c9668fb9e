apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: {{ quote .Release.Name }}
spec:
  runID: {{ quote .Values.runID }}
  timeoutSeconds: 1800
  template:
    spec:
      containers:
      - name: runner
        image: {{ quote .Values.image }}
        command: {{ toJson .Values.command }}
