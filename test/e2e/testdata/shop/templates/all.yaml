{{- define "shop.pod" -}}
template:
  spec:
    restartPolicy: Never
    containers:
    - {name: main, image: "busybox:1.36", command: [echo, {{ quote . }}]}
{{- end }}
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
spec:
  {{- include "shop.pod" "Migrating" | nindent 2 }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: seed
spec:
  {{- include "shop.pod" "Seeding" | nindent 2 }}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: nightly
spec:
  schedule: "@daily"
  suspend: true
  jobTemplate:
    spec:
      {{- include "shop.pod" "Tidying" | nindent 6 }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  example: |
    ---
    kind: Job
