{{- $metrics := include "runengine.metrics" . }}
{{- $certificate := and $metrics .Values.metrics.certificateSecret }}
{{- $annotations := deepCopy (.Values.podAnnotations | default dict) }}
{{- $_ := set $annotations "runengine.dev/helper-image" .Values.image }}
{{- $records := .Values.records }}
{{- if not (or $records.enabled (has (int $records.default) (list 0 10))) }}
{{- fail "records.default needs the rights for records: set records.enabled=true, or records.default=0" }}
{{- end }}
{{- with .Values.podChecks }}
{{- /* The manager reads the file only at start, so a change must replace its pods. */}}
{{- $_ := set $annotations "runengine.dev/pod-checks-checksum" (toJson . | sha256sum) }}
{{- end }}
{{- $cleanupResources := list }}
{{- range .Values.cleanupResources }}
{{- $cleanupResources = append $cleanupResources (list .resource .group | compact | join ".") }}
{{- end }}
{{- range $name, $manager := include "runengine.managers" . | fromYaml }}
{{- with $ }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "runengine.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      {{- toYaml $manager.labels | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (dict) $manager.labels (.Values.podLabels | default dict) | toYaml | nindent 8 }}
      annotations:
        {{- toYaml $annotations | nindent 8 }}
    spec:
      serviceAccountName: runengine-manager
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
            {{- toYaml $manager.labels | nindent 12 }}
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: manager
        image: {{ quote .Values.image }}
        imagePullPolicy: {{ .Values.imagePullPolicy }}
        args:
        {{- /* With one replica too: an upgrade runs two for a moment. */}}
        - --leader-elect
        {{- if $metrics }}
        - --metrics-bind-address=:8443
        {{- end }}
        {{- if $certificate }}
        - --metrics-cert-dir=/etc/runengine/metrics
        {{- end }}
        {{- with .Values.watchNamespaces }}
        - --watch-namespaces={{ join "," . }}
        {{- end }}
        {{- with $manager.selector }}
        - {{ print "--watch-selector=" . | quote }}
        {{- end }}
        {{- if .Values.podChecks }}
        - --pod-checks=/etc/runengine/pod-checks/pod-checks.yaml
        {{- end }}
        {{- with $cleanupResources }}
        - --cleanup-resources={{ join "," . }}
        {{- end }}
        {{- if .Values.readinessInspection }}
        - --allow-readiness-inspection
        {{- end }}
        {{- if .Values.watchSecrets }}
        - --watch-secrets
        {{- end }}
        {{- if .Values.sinksSecret }}
        - --sinks=/etc/runengine/sinks/sinks.yaml
        {{- end }}
        {{- if not $records.enabled }}
        - --default-records=0
        {{- else if ne (int $records.default) 10 }}
        - --default-records={{ int $records.default }}
        {{- end }}
        {{- if ne $records.budget "256Mi" }}
        - --records-budget={{ $records.budget }}
        {{- end }}
        {{- with .Values.clusterLocks.names }}
        - --cluster-locks={{ join "," . }}
        {{- end }}
        {{- with .Values.clusterLocks.namespace }}
        - --cluster-lock-namespace={{ . }}
        {{- end }}
        {{- range .Values.extraArgs }}
        - {{ quote . }}
        {{- end }}
        env:
        - name: RUNENGINE_HELPER_IMAGE
          valueFrom:
            fieldRef:
              fieldPath: metadata.annotations['runengine.dev/helper-image']
        - name: RUNENGINE_MANAGER_NAMESPACE
          valueFrom:
            fieldRef:
              fieldPath: metadata.namespace
        - name: RUNENGINE_MEMORY_LIMIT
          valueFrom:
            resourceFieldRef:
              resource: limits.memory
              divisor: "1"
        ports:
        - name: health
          containerPort: 8081
        {{- if $metrics }}
        - name: metrics
          containerPort: 8443
        {{- end }}
        livenessProbe:
          httpGet:
            path: /healthz
            port: health
          periodSeconds: 20
          timeoutSeconds: 5
        readinessProbe:
          httpGet:
            path: /readyz
            port: health
          periodSeconds: 2
          timeoutSeconds: 5
        {{- with .Values.resources }}
        resources:
          {{- toYaml . | nindent 10 }}
        {{- end }}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop: [ALL]
        terminationMessagePolicy: FallbackToLogsOnError
      {{- if or .Values.podChecks $certificate .Values.sinksSecret }}
        volumeMounts:
        {{- if .Values.podChecks }}
        - {name: pod-checks, mountPath: /etc/runengine/pod-checks, readOnly: true}
        {{- end }}
        {{- if $certificate }}
        - {name: metrics-certificate, mountPath: /etc/runengine/metrics, readOnly: true}
        {{- end }}
        {{- if .Values.sinksSecret }}
        - {name: sinks, mountPath: /etc/runengine/sinks, readOnly: true}
        {{- end }}
      volumes:
      {{- with .Values.sinksSecret }}
      - {name: sinks, secret: {secretName: {{ quote . }}}}
      {{- end }}
      {{- if .Values.podChecks }}
      - {name: pod-checks, configMap: {name: runengine-pod-checks}}
      {{- end }}
      {{- with $certificate }}
      - {name: metrics-certificate, secret: {secretName: {{ quote . }}}}
      {{- end }}
      {{- end }}
{{- end }}
{{- end }}
