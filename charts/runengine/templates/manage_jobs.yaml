{{- /* Unlike the other policies it goes with the release: a Job that it hands to no manager never runs. */}}
{{- with $apiVersion := include "runengine.manageJobsAPI" . }}
{{- $policy := $.Files.Get "files/manage_jobs_policy.yaml" | fromYaml }}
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
