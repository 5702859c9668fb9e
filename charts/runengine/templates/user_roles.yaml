{{- if include "runengine.enabled" (list . .Values.aggregatedRoles.enabled) }}
{{- range .Files.Get "files/user_roles.yaml" | splitList "\n---\n" }}
{{- $role := fromYaml . }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $role.metadata.name }}{{ include "runengine.suffix" $ }}
  labels:
    {{- include "runengine.labels" $ | nindent 4 }}
    {{- with $role.metadata.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
rules:
{{ toYaml $role.rules }}
{{- end }}
{{- end }}
