# Nothing is bound to it. The relay acts only with its callers' tokens.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: runengine-relay
  namespace: runengine-system
  labels:
    app.kubernetes.io/name: runengine-relay
automountServiceAccountToken: false
---
apiVersion: v1
kind: Service
metadata:
  name: runengine-relay
  namespace: runengine-system
  labels:
    app.kubernetes.io/name: runengine-relay
spec:
  selector:
    app.kubernetes.io/name: runengine-relay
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
  namespace: runengine-system
  labels:
    app.kubernetes.io/name: runengine-relay
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: runengine-relay
  template:
    metadata:
      labels:
        app.kubernetes.io/name: runengine-relay
    spec:
      serviceAccountName: runengine-relay
      automountServiceAccountToken: false
      nodeSelector:
        kubernetes.io/os: linux
      topologySpreadConstraints:
      - topologyKey: kubernetes.io/hostname
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels:
            app.kubernetes.io/name: runengine-relay
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: relay
        image: localhost/runengine/manager:dev
        imagePullPolicy: IfNotPresent
        args:
        - relay
        - --events-per-day=500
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
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
          limits:
            memory: 256Mi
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
      - {name: certificate, secret: {secretName: runengine-relay-tls}}
      # The API server's authority, which would otherwise come with a token.
      - {name: api-server, configMap: {name: kube-root-ca.crt}}
