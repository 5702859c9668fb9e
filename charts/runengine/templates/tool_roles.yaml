{{- /* The names have no suffix, since the tools' messages give them. So only one release can own these. */}}
{{- if include "runengine.enabled" (list . .Values.toolRoles.enabled) }}
{{- range .Files.Get "files/tools.yaml" | splitList "\n---\n" }}
{{- $role := fromYaml . }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $role.metadata.name }}
  labels:
    {{- include "runengine.labels" $ | nindent 4 }}
rules:
{{ toYaml $role.rules }}
{{- end }}
{{- end }}
