{{- /* Not in crds/, which Helm never upgrades. */}}
{{- if .Values.crd.enabled }}
{{- range list "files/crd.yaml" "files/records_crd.yaml" "files/locks_crd.yaml" "files/markers_crd.yaml" "files/requests_crd.yaml" "files/freezes_crd.yaml" }}
{{- $crd := $.Files.Get . | fromYaml }}
---
apiVersion: {{ $crd.apiVersion }}
kind: {{ $crd.kind }}
metadata:
  name: {{ $crd.metadata.name }}
  labels:
    {{- include "runengine.labels" $ | nindent 4 }}
  annotations:
    {{- toYaml $crd.metadata.annotations | nindent 4 }}
    # Deleting a CRD would delete every object of its kind.
    helm.sh/resource-policy: keep
spec:
  {{- toYaml $crd.spec | nindent 2 }}
{{- end }}
{{- end }}
