{{- $labels := include "runengine.labels" . | fromYaml }}
{{- $metrics := .Values.metrics }}
{{- if and (or $metrics.serviceMonitor.enabled $metrics.alerts.enabled $metrics.dashboard.enabled) (not (include "runengine.metrics" .)) }}
{{- fail "metrics.serviceMonitor, metrics.alerts and metrics.dashboard need metrics, which are off: set metrics.enabled=true" }}
{{- end }}
{{- if $metrics.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: runengine
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- merge (dict) ($metrics.serviceMonitor.labels | default dict) $labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "runengine.selector" . | nindent 6 }}
  endpoints:
  - port: metrics
    scheme: https
    authorization:
      credentials: {name: {{ $metrics.serviceMonitor.tokenSecret | default "runengine-metrics-scraper" | quote }}, key: token}
    tlsConfig:
      {{- with $metrics.certificateSecret }}
      serverName: runengine-metrics.{{ $.Release.Namespace }}.svc
      ca:
        secret: {name: {{ quote . }}, key: ca.crt}
      {{- else }}
      insecureSkipVerify: true
      {{- end }}
{{- end }}
{{- if $metrics.alerts.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: runengine
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- merge (dict) ($metrics.alerts.labels | default dict) $labels | toYaml | nindent 4 }}
spec:
  {{- toYaml (.Files.Get "files/alerts.yaml" | replace "runengine-system" .Release.Namespace | fromYaml).spec | nindent 2 }}
{{- end }}
{{- if $metrics.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: runengine-dashboard
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- merge (dict) ($metrics.dashboard.labels | default dict) $labels | toYaml | nindent 4 }}
data:
  runengine.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
