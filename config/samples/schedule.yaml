# A task that runs every night at three, Berlin time.
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: vacuum
spec:
  schedule:
    cron: "0 3 * * *"
    timeZone: Europe/Berlin
    startingDeadlineSeconds: 600
  timeoutSeconds: 3600
  retry:
    limit: 2
  template:
    spec:
      containers:
      - name: runner
        image: busybox:1.36
        command: [sh, -c, 'echo "Vacuuming for ${RUNENGINE_SCHEDULED_TIME:-now}"']
