{{- /* An upgrade with --reuse-values from a release that had no relay brings none of its defaults. */}}
{{- $relay := .Values.relay | default dict }}
{{- if $relay.enabled }}
{{- /* Another name keeps its pods out of all that selects the managers. */}}
{{- $selector := dict "app.kubernetes.io/name" "runengine-relay" }}
{{- $labels := merge (dict) $selector (include "runengine.labels" . | fromYaml) }}
{{- if not $relay.certificateSecret }}
{{- include "runengine.relayCertificate" (dict "root" . "labels" $labels "namespaces" $relay.caNamespaces) }}
{{- else if $relay.caNamespaces }}
{{- fail "relay.caNamespaces is for the chart's own certificate: leave out it or relay.certificateSecret" }}
{{- end }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: runengine-relay
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- toYaml $labels | nindent 4 }}
automountServiceAccountToken: false
---
apiVersion: v1
kind: Service
metadata:
  name: runengine-relay
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- toYaml $labels | nindent 4 }}
spec:
  selector:
    {{- toYaml $selector | nindent 4 }}
  ports:
  - name: https
    port: 443
    targetPort: https
    appProtocol: https
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: runengine-relay
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- toYaml $labels | nindent 4 }}
spec:
  replicas: {{ dig "replicas" 2 $relay }}
  selector:
    matchLabels:
      {{- toYaml $selector | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (dict) $selector (.Values.podLabels | default dict) | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: runengine-relay
      automountServiceAccountToken: false
      {{- range $field := list "imagePullSecrets" "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $field }}
      {{- toYaml (dict $field .) | nindent 6 }}
      {{- end }}
      {{- end }}
      topologySpreadConstraints:
      - topologyKey: kubernetes.io/hostname
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels:
            {{- toYaml $selector | nindent 12 }}
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: relay
        image: {{ quote .Values.image }}
        imagePullPolicy: {{ .Values.imagePullPolicy }}
        args:
        - relay
        - --events-per-day={{ dig "eventsPerDay" 500 $relay | int }}
        env:
        - name: RUNENGINE_MEMORY_LIMIT
          valueFrom:
            resourceFieldRef:
              resource: limits.memory
              divisor: "1"
        ports:
        - name: https
          containerPort: 8443
        readinessProbe:
          tcpSocket:
            port: https
          periodSeconds: 2
          timeoutSeconds: 5
        {{- with $relay.resources }}
        resources:
          {{- toYaml . | nindent 10 }}
        {{- end }}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop: [ALL]
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - {name: certificate, mountPath: /etc/runengine/relay, readOnly: true}
        - {name: api-server, mountPath: /etc/runengine/api-server, readOnly: true}
      volumes:
      - {name: certificate, secret: {secretName: {{ $relay.certificateSecret | default "runengine-relay-generated" | quote }}}}
      - {name: api-server, configMap: {name: kube-root-ca.crt}}
{{- end }}
