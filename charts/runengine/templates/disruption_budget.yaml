{{- if gt (int .Values.replicas) 1 }}
{{- range $name, $manager := include "runengine.managers" . | fromYaml }}
{{- with $ }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "runengine.labels" . | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- toYaml $manager.labels | nindent 6 }}
{{- end }}
{{- end }}
{{- end }}
