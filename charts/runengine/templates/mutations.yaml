{{- /* Unlike the other policies these go with the release: a Job that is handed to no manager never runs. */}}
{{- with $apiVersion := include "runengine.mutationsAPI" . }}
{{- range list "files/name_callers_policy.yaml" (ternary "files/manage_jobs_policy.yaml" "" $.Values.jobs.enabled) | compact }}
{{- $policy := $.Files.Get . | fromYaml }}
{{- $name := print $policy.metadata.name (include "runengine.suffix" $) }}
---
apiVersion: {{ $apiVersion }}
kind: MutatingAdmissionPolicy
metadata:
  name: {{ $name }}
  labels:
    {{- include "runengine.labels" $ | nindent 4 }}
spec:
  {{- toYaml $policy.spec | nindent 2 }}
---
apiVersion: {{ $apiVersion }}
kind: MutatingAdmissionPolicyBinding
metadata:
  name: {{ $name }}
  labels:
    {{- include "runengine.labels" $ | nindent 4 }}
spec:
  policyName: {{ $name }}
  {{- with $.Values.watchNamespaces }}
  {{- include "runengine.matchNamespaces" . | nindent 2 }}
  {{- end }}
{{- end }}
{{- end }}
