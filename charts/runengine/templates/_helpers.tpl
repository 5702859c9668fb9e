{{/* Names are fixed, as the manager's Lease is: a namespace holds one release. */}}

{{- define "runengine.selector" -}}
app.kubernetes.io/name: runengine
{{- end }}

{{- define "runengine.labels" -}}
{{ include "runengine.selector" . }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* Keeps apart the cluster-scoped objects of releases that serve different namespaces. */}}
{{- define "runengine.suffix" -}}
{{ if .Values.watchNamespaces }}-{{ .Release.Namespace }}{{ end }}
{{- end }}

{{/* Takes the root and a value of auto, true or false. It is empty for off. */}}
{{- define "runengine.enabled" -}}
{{- $root := index . 0 }}
{{- $value := toString (index . 1) }}
{{- if or (eq $value "true") (and (eq $value "auto") (not $root.Values.watchNamespaces)) }}true{{ end }}
{{- end }}

{{- define "runengine.metrics" -}}
{{ include "runengine.enabled" (list . .Values.metrics.enabled) }}
{{- end }}

{{- define "runengine.clusterLockNamespace" -}}
{{ .Values.clusterLocks.namespace | default .Release.Namespace }}
{{- end }}

{{/* Keeps a policy's binding to a list of namespaces. */}}
{{- define "runengine.matchNamespaces" -}}
matchResources:
  matchPolicy: Equivalent
  objectSelector: {}
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: In
      values: {{ toJson . }}
{{- end }}

{{/* The apiVersion of the mutating policies. It is empty if the release has none. */}}
{{- define "runengine.mutationsAPI" -}}
{{- if .Values.admissionPolicy.enabled }}
{{- if .Capabilities.APIVersions.Has "admissionregistration.k8s.io/v1/MutatingAdmissionPolicy" -}}
admissionregistration.k8s.io/v1
{{- else if .Capabilities.APIVersions.Has "admissionregistration.k8s.io/v1beta1/MutatingAdmissionPolicy" -}}
admissionregistration.k8s.io/v1beta1
{{- end }}
{{- end }}
{{- end }}

{{/* The Deployments as YAML, by name: the labels that select each one's pods, and its --watch-selector. */}}
{{- define "runengine.managers" -}}
{{- $labels := include "runengine.selector" . | fromYaml }}
{{- $managers := dict }}
{{- $selectors := list }}
{{- range .Values.shards }}
{{- $name := print "runengine-manager-" .name }}
{{- if or (hasKey $managers $name) (has .selector $selectors) }}
{{- fail (printf "shards: %s repeats the name or the selector of another shard" .name) }}
{{- end }}
{{- $selectors = append $selectors .selector }}
{{- $_ := set $managers $name (dict "selector" .selector "labels" (merge (dict "runengine.dev/shard" .name) $labels)) }}
{{- end }}
{{- toYaml ($managers | default (dict "runengine-manager" (dict "labels" $labels))) }}
{{- end }}

{{/* Gives the manager .rules under .name: in each of .namespaces, or cluster-wide if there is none. */}}
{{- define "runengine.grant" -}}
{{- $kind := ternary "ClusterRole" "Role" (empty .namespaces) }}
{{- range $namespace := .namespaces | default (list "") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ $.name }}
  {{- with $namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels:
    {{- include "runengine.labels" $.root | nindent 4 }}
rules:
{{ toYaml $.rules }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ $.name }}
  {{- with $namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels:
    {{- include "runengine.labels" $.root | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ $.name }}
subjects:
- kind: ServiceAccount
  name: runengine-manager
  namespace: {{ quote $.root.Release.Namespace }}
{{- end }}
{{- end }}
