apiVersion: v1
kind: ServiceAccount
metadata:
  name: runengine-manager
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "runengine.labels" . | nindent 4 }}

{{- $election := .Files.Get "files/leader_election.yaml" | splitList "\n---\n" | first | fromYaml }}
{{- if .Values.shards }}
{{- /* A shard's Lease is named after a hash of its selector, as the manager spells it. */}}
{{- range $election.rules }}
{{- $_ := unset . "resourceNames" }}
{{- end }}
{{- end }}
{{- include "runengine.grant" (dict "root" . "namespaces" (list .Release.Namespace) "name" "runengine-leader-election" "rules" $election.rules) }}

{{- $grants := dict "runengine-manager" (.Files.Get "files/role.yaml" | fromYaml).rules }}
{{- if .Values.records.enabled }}
{{- $_ := set $grants "runengine-records" (.Files.Get "files/records.yaml" | splitList "\n---\n" | first | fromYaml).rules }}
{{- end }}
{{- if .Values.jobs.enabled }}
{{- $_ := set $grants "runengine-jobs" (.Files.Get "files/jobs.yaml" | splitList "\n---\n" | first | fromYaml).rules }}
{{- end }}
{{- if .Values.watchSecrets }}
{{- $_ := set $grants "runengine-watch-secrets" (list (dict "apiGroups" (list "") "resources" (list "secrets") "verbs" (list "list" "watch"))) }}
{{- end }}
{{- if .Values.readinessInspection }}
{{- $_ := set $grants "runengine-readiness-inspection" (list (dict "apiGroups" (list "") "resources" (list "pods/proxy") "verbs" (list "get"))) }}
{{- end }}
{{- range .Values.cleanupResources }}
{{- $rule := dict "apiGroups" (list (.group | default "")) "resources" (list .resource) "verbs" (list "list" "delete") }}
{{- $_ := set $grants "runengine-cleanup-resources" (append (get $grants "runengine-cleanup-resources" | default list) $rule) }}
{{- end }}
{{- range $name, $rules := $grants }}
{{- include "runengine.grant" (dict "root" $ "namespaces" $.Values.watchNamespaces "name" $name "rules" $rules) }}
{{- end }}

{{- if .Values.watchNamespaces }}
{{- $rules := list }}
{{- range get $grants "runengine-manager" }}
{{- if or (has "runfreezes" .resources) (and $.Values.clusterLocks.names (has "runlocks" .resources)) }}
{{- $rules = append $rules . }}
{{- end }}
{{- end }}
{{- /* Several releases share that namespace, so each has a Role of its own name there. */}}
{{- $name := print "runengine-cluster-locks" (include "runengine.suffix" .) }}
{{- include "runengine.grant" (dict "root" . "namespaces" (list (include "runengine.clusterLockNamespace" .)) "name" $name "rules" $rules) }}
{{- end }}
