# The manager's image, with its tag or digest. None is published: see make image-push.
image: localhost/runengine/manager:dev
imagePullPolicy: IfNotPresent
# Such as [{name: registry}].
imagePullSecrets: []

# One replica leads and the others stand by. More than one also makes a PodDisruptionBudget.
replicas: 2
resources:
  requests:
    cpu: 100m
    memory: 64Mi
  limits:
    memory: 512Mi

# The namespaces to serve, which must exist. Empty serves all. With any, the manager gets Roles only.
watchNamespaces: []

# Splits the engines by label. Each shard gets a Deployment with the replicas and resources above, and the
# managers may update any Lease in their namespace. No two selectors may match one engine, and one must.
# Such as [{name: batch, selector: shard=batch}, {name: rest, selector: shard!=batch}].
shards: []

# Pod checks that replace the built-in ones, written as in an engine's spec.podChecks.
podChecks: []

# The kinds that engines may declare in spec.cleanup.resources. The manager gets list and delete on each.
# Such as [{resource: configmaps}, {group: networking.k8s.io, resource: networkpolicies}].
cleanupResources: []

# Lets rerunOn ConfigChange see labelled Secrets. The manager gets list and watch on all Secrets that it serves.
watchSecrets: false

# Serves spec.inspectReadiness. The manager gets get on pods/proxy.
readinessInspection: false

# A Secret whose key sinks.yaml lists the sinks that spec.notify may name. The manager reads it at start.
sinksSecret: ""

records:
  # Keeps a record of each run. The manager gets get on pods/log, and writes RunRecords.
  enabled: true
  # How many records are kept of a series that has no spec.records.
  default: 10
  # The most that all records may take. Beyond it, the namespace that uses most loses its oldest logs.
  budget: 256Mi

clusterLocks:
  # The names that engines may give a lock with scope: Cluster, such as [orders-db].
  names: []
  # Where those locks are kept. It must exist, and be the same for all releases in a cluster. Empty is the release's.
  namespace: ""

jobs:
  # Runs the Jobs with managedBy: runengine.dev/manager. The manager creates engines, and writes the status of Jobs.
  # Where the cluster serves MutatingAdmissionPolicy, the namespace label runengine.dev/manage-jobs adds that line.
  enabled: true

relay:
  # Turns alerts and CloudEvents into requests, at https://runengine-relay.NAMESPACE.svc. It gets no rights and no token.
  enabled: false
  replicas: 2
  resources:
    requests:
      cpu: 10m
      memory: 32Mi
    limits:
      memory: 256Mi
  # How many requests one engine gets from events in any 24 hours. Each is kept for 30 days.
  eventsPerDay: 500
  # The senders' namespaces, which must exist. Each gets the ConfigMap runengine-relay-ca, as the release's does.
  caNamespaces: []
  # A Secret with tls.crt and tls.key. Without one, the chart makes a certificate for ten years, and keeps it in upgrades.
  # helm template and Argo CD cannot see that one, so they make another each time.
  certificateSecret: ""

# More of the manager's flags, such as [--workers=32].
extraArgs: []

crd:
  # The CRDs upgrade with the chart and survive its removal. Only one release in a cluster can own them.
  enabled: true

admissionPolicy:
  # Refuses an engine whose author lacks a right that it would use. Without it,
  # whoever may write engines can run any pod in their namespace.
  # A second policy guards the manager's finalizers and annotations. A third checks the names in
  # requests, and without it no engine with spec.approval runs. They stay when the release goes.
  # Two more guard managed Jobs, and the one for the label runengine.dev/manage-jobs needs this value too.
  enabled: true

aggregatedRoles:
  # Adds RunEngine's kinds to Kubernetes' view, edit and admin roles, and makes the roles runengine-starter
  # and runengine-approver. "auto" is on unless watchNamespaces is set.
  enabled: auto

toolRoles:
  # Makes a ClusterRole runengine-tool-NAME for each tool that needs rights, and binds none of them.
  # Only one release in a cluster can own them. "auto" is on unless watchNamespaces is set.
  enabled: auto

metrics:
  # Authenticating a scraper takes a cluster-wide right, so "auto" is on unless watchNamespaces is set.
  enabled: auto
  # The ServiceAccounts that may read them, such as [{namespace: monitoring, name: prometheus}].
  readers: []
  # A Secret with tls.crt and tls.key for runengine-metrics.NAMESPACE.svc, and ca.crt for the
  # ServiceMonitor. Without one, each manager signs its own certificate.
  certificateSecret: ""
  # These two need the Prometheus Operator. The labels are those that your Prometheus selects.
  serviceMonitor:
    enabled: false
    labels: {}
    # A Secret whose key "token" belongs to one of the readers. Without one, the chart makes
    # a ServiceAccount that may only read metrics, and a token for it that does not expire.
    tokenSecret: ""
  alerts:
    enabled: false
    labels: {}
  # A ConfigMap with a Grafana dashboard. The labels are those by which your Grafana finds one.
  dashboard:
    enabled: false
    labels:
      grafana_dashboard: "1"

podLabels: {}
podAnnotations: {}
priorityClassName: ""
nodeSelector:
  kubernetes.io/os: linux
tolerations: []
affinity: {}
