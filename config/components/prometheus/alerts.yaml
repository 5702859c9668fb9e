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
    - alert: RunEngineProblem
      # These causes have an alert of their own.
      expr: >-
        max by (namespace, kind, problem, cause)
        (runengine_problems{namespace="runengine-system",cause!~"CleanupStuck|WaitingForRestart|WaitingForUnlock|InvalidSchedule"}) > 0
      for: 10m
      labels:
        severity: warning
      annotations:
        summary: An engine, a request or a managed Job needs a person.
        description: kubectl runengine list -A --problems names it, and kubectl runengine status says what to do.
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
    - alert: RunEngineWaitsForAPerson
      expr: max by (namespace, reason) (runengine_waiting_runs{namespace="runengine-system",reason=~"WaitingForRestart|WaitingForUnlock"}) > 0
      for: 10m
      labels:
        severity: warning
      annotations:
        summary: A run is held back by what an earlier one may have done or left.
        description: kubectl runengine list -A --problems names it. Check the earlier run's work before a restart or an unlock.
    - alert: RunEngineJobRefused
      expr: sum by (namespace, reason) (increase(runengine_job_refusals_total{namespace="runengine-system"}[1h])) > 0
      labels:
        severity: warning
      annotations:
        summary: A managed Job has failed without starting, or cannot get its engine.
        description: Find the Job's event with this reason, which gives the cause and the remedy.
    - alert: RunEngineScheduleDoesNotRun
      expr: >-
        max by (namespace) (runengine_invalid_schedules{namespace="runengine-system"}) > 0 or
        sum by (namespace) (increase(runengine_skipped_ticks_total{namespace="runengine-system",cause=~"Missed|Unclean"}[1h])) > 0
      labels:
        severity: warning
      annotations:
        summary: A schedule cannot be followed, or a tick started no run and nobody chose that.
        description: Find the engine with the event InvalidSchedule or TickSkipped. Its status.schedule has the cause.
    - alert: RunEngineNotificationGivenUp
      expr: sum by (namespace, sink, cause) (increase(runengine_given_up_notifications_total{namespace="runengine-system"}[1h])) > 0
      labels:
        severity: warning
      annotations:
        summary: A notification was not delivered, and will not be.
        description: Someone may not know of a failed run. The NotificationGivenUp events name the engine and the cause.
