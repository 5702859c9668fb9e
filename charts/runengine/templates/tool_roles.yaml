{{- if not .Values.toolRoles }}
{{- fail "the values lack toolRoles, so they seem to be an earlier chart's, whose image they would keep: upgrade with --reset-then-reuse-values, and not --reuse-values" }}
{{- end }}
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
