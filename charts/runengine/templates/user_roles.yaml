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
{{- range $role.rules }}
{{- /* Without the policy, that would be the right to delete anyone's. */}}
{{- if or $.Values.admissionPolicy.enabled (not (and (has "delete" .verbs) (has "withdraw-only" .verbs))) }}
{{ toYaml (list .) }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
