{{- /* They stay with the CRDs: a later manager would run whatever had been written without them. */}}
{{- if .Values.admissionPolicy.enabled }}
{{- range list "files/policy.yaml" "files/metadata_policy.yaml" "files/requests_policy.yaml" "files/jobs_policy.yaml" "files/annotation_policy.yaml" "files/callers_policy.yaml" "files/withdrawals_policy.yaml" }}
{{- $policy := $.Files.Get . | fromYaml }}
{{- $name := print $policy.metadata.name (include "runengine.suffix" $) }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name }}
  labels:
    {{- include "runengine.labels" $ | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
spec:
  {{- toYaml $policy.spec | nindent 2 }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ $name }}
  labels:
    {{- include "runengine.labels" $ | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
spec:
  policyName: {{ $name }}
  validationActions: [Deny]
  {{- with $.Values.watchNamespaces }}
  {{- include "runengine.matchNamespaces" . | nindent 2 }}
  {{- end }}
{{- end }}
{{- end }}
