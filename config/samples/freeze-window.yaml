# Holds the runs of production from Friday at 16:00 to Monday at 08:00, Berlin time, every week.
apiVersion: runengine.dev/v1alpha1
kind: RunFreeze
metadata:
  name: weekend
spec:
  reason: No changes to production at the weekend
  selector:
    matchLabels: {tier: prod}
  window:
    cron: "0 16 * * 5"
    timeZone: Europe/Berlin
    durationSeconds: 230400 # 64 hours
