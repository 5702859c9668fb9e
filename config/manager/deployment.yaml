apiVersion: apps/v1
kind: Deployment
metadata:
  name: runengine-manager
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: runengine
  template:
    metadata:
      labels:
        app.kubernetes.io/name: runengine
      annotations:
        runengine.dev/helper-image: localhost/runengine/manager:dev
    spec:
      serviceAccountName: runengine-manager
      nodeSelector:
        kubernetes.io/os: linux
      topologySpreadConstraints:
      - topologyKey: kubernetes.io/hostname
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels:
            app.kubernetes.io/name: runengine
      # The image names its user, which leaves platforms that assign UIDs free to do so.
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: manager
        image: localhost/runengine/manager:dev
        imagePullPolicy: IfNotPresent
        args:
        - --leader-elect
        - --metrics-bind-address=:8443
        # The default of --helper-image. Kustomize can set an image in an annotation, but not in an argument.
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
        - name: metrics
          containerPort: 8443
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
        resources:
          requests:
            cpu: 100m
            memory: 64Mi
          limits:
            memory: 512Mi
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop: [ALL]
        terminationMessagePolicy: FallbackToLogsOnError
