{{/*
The relay's Secret, and its authority in the release's namespace and in each of .namespaces. They are rendered
together, so they always match. The authority's key is dropped, so trusting it vouches for nothing but the relay.
*/}}
{{- define "runengine.relayCertificate" -}}
{{- $namespace := .root.Release.Namespace }}
{{- $data := (lookup "v1" "Secret" $namespace "runengine-relay-generated").data | default dict }}
{{- if not (and (get $data "ca.crt") (get $data "tls.crt") (get $data "tls.key")) }}
{{- $host := print "runengine-relay." $namespace }}
{{- $days := 3650 }}
{{- $authority := genCA "runengine-relay-ca" $days }}
{{- $names := list (print $host ".svc") (print $host ".svc.cluster.local") $host "runengine-relay" }}
{{- $certificate := genSignedCert "runengine-relay" nil $names $days $authority }}
{{- $data = dict "ca.crt" (b64enc $authority.Cert) "tls.crt" (b64enc $certificate.Cert) "tls.key" (b64enc $certificate.Key) }}
{{- end }}
---
apiVersion: v1
kind: Secret
metadata:
  name: runengine-relay-generated
  namespace: {{ quote $namespace }}
  labels:
    {{- toYaml .labels | nindent 4 }}
type: kubernetes.io/tls
data:
  {{- toYaml $data | nindent 2 }}
{{- range prepend (.namespaces | default list) $namespace | uniq }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: runengine-relay-ca
  namespace: {{ quote . }}
  labels:
    {{- toYaml $.labels | nindent 4 }}
data:
  ca.crt: {{ get $data "ca.crt" | b64dec | quote }}
{{- end }}
{{- end }}
