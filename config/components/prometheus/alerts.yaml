apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: runengine
  namespace: runengine-system
  labels:
    app.kubernetes.io/name: runengine
spec:
  groups:
  - name: runengine
    rules:
    - alert: RunEngineHasNoLeader
      # Only the leader reports this series.
      expr: absent(runengine_stuck_cleanups{namespace="runengine-system"})
      for: 10m
      labels:
        severity: critical
      annotations:
        summary: No RunEngine manager is leading, or none can be scraped.
        description: Without a leader no run starts, stops or times out. Look at the pods of the Deployment runengine-manager.
    - alert: RunEngineCleanupStuck
      expr: max by (namespace) (runengine_stuck_cleanups{namespace="runengine-system"}) > 0
      for: 10m
      labels:
        severity: warning
      annotations:
        summary: A run's cleanup is overdue.
        description: Find the engine whose CleanedUp condition is False. Its status.cleanup.remaining names each object and the cause.
    - alert: RunEngineCleanupFailed
      expr: sum by (namespace) (increase(runengine_failed_cleanups_total{namespace="runengine-system"}[1h])) > 0
      labels:
        severity: warning
      annotations:
        summary: A run has ended and left something behind.
        description: A process may still run, or a change was not undone. The engine's CleanupFailed event says which.
    - alert: RunEngineRunnerLost
      expr: sum by (namespace) (increase(runengine_runs_total{namespace="runengine-system",reason="RunnerLost"}[1h])) > 0
      labels:
        severity: warning
      annotations:
        summary: A run has ended, and whether its work was done cannot be known.
        description: Find the engine whose reason is RunnerLost, and check its work before you restart it.
    - alert: RunEngineWaitsForRestart
      expr: max by (namespace) (runengine_waiting_runs{namespace="runengine-system",reason="WaitingForRestart"}) > 0
      for: 10m
      labels:
        severity: warning
      annotations:
        summary: A runID with once has run before, and how that ended is not clear.
        description: Find the engine whose reason is WaitingForRestart, and check the earlier run's work before you restart it.
    - alert: RunEngineNotificationGivenUp
      expr: sum by (namespace, sink, cause) (increase(runengine_given_up_notifications_total{namespace="runengine-system"}[1h])) > 0
      labels:
        severity: warning
      annotations:
        summary: A notification was not delivered, and will not be.
        description: Someone may not know of a failed run. The NotificationGivenUp events name the engine and the cause.
