apiVersion: batch/v1
kind: Job
metadata:
  name: {{ printf "%s-migrate" .Release.Name | quote }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade,pre-rollback
    runengine.dev/spec: |
      runID: {{ quote .Values.schema }}
      series: {{ printf "%s.%s" .Release.Name .Values.database | quote }}
      lock: {name: {{ quote .Values.database }}}
spec:
  managedBy: runengine.dev/manager
  backoffLimit: 0
  activeDeadlineSeconds: 1800
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: migrate
        image: {{ quote .Values.migration.image }}
        command: {{ toJson .Values.migration.command }}
