# Each new value starts one run.
runID: schema-41
image: busybox:1.36
command: [sh, -c, 'echo "Migrating to $RUNENGINE_RUN_ID"']
