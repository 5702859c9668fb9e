{{- /* It runs as the manager, which may list engines already. Its labels keep it out of the managers' Service and budget. */}}
{{- $labels := dict "app.kubernetes.io/name" "runengine-uninstall-check" }}
apiVersion: batch/v1
kind: Job
metadata:
  name: runengine-uninstall-check
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "runengine.labels" . | nindent 4 }}
  annotations:
    helm.sh/hook: pre-delete
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
    helm.sh/hook-output-log-policy: hook-failed
spec:
  {{- /* If the namespace's label made it a managed Job, it would find its own run under way. */}}
  managedBy: kubernetes.io/job-controller
  backoffLimit: 0
  activeDeadlineSeconds: 240
  ttlSecondsAfterFinished: 3600
  template:
    metadata:
      labels:
        {{- merge $labels (.Values.podLabels | default dict) | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      restartPolicy: Never
      serviceAccountName: runengine-manager
      {{- range $field := list "imagePullSecrets" "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $field }}
      {{- toYaml (dict $field .) | nindent 6 }}
      {{- end }}
      {{- end }}
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: check
        image: {{ quote .Values.image }}
        imagePullPolicy: {{ .Values.imagePullPolicy }}
        args: {{ prepend (.Values.watchNamespaces | default list) "check-uninstall" | toJson }}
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
