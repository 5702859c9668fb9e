{{- /* The ServiceMonitor's own identity. OpenShift does not let a ServiceMonitor use Prometheus' token file. */}}
{{- if and .Values.metrics.serviceMonitor.enabled (not .Values.metrics.serviceMonitor.tokenSecret) }}
{{- $suffix := include "runengine.suffix" . }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: runengine-metrics-scraper
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "runengine.labels" . | nindent 4 }}
automountServiceAccountToken: false
---
apiVersion: v1
kind: Secret
metadata:
  name: runengine-metrics-scraper
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "runengine.labels" . | nindent 4 }}
  annotations:
    kubernetes.io/service-account.name: runengine-metrics-scraper
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: runengine-metrics-scraper{{ $suffix }}
  labels:
    {{- include "runengine.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: runengine-metrics-reader{{ $suffix }}
subjects:
- kind: ServiceAccount
  name: runengine-metrics-scraper
  namespace: {{ quote .Release.Namespace }}
{{- end }}
