# Backs a database up, migrates it and verifies it. The migration has a mistake, which orders-mended.json corrects.
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: orders
spec:
  runID: schema-42
  lock: {name: orders-db}
  template:
    spec:
      containers:
      - name: runner
        image: postgres:17
        command: [psql, --set=ON_ERROR_STOP=1, --single-transaction, --command]
        terminationMessagePolicy: FallbackToLogsOnError
        envFrom: [{secretRef: {name: orders-db}}]
  steps:
  - name: backup
    command: [sh, -ec]
    args:
    - |
      backup=backup_$(date +%s)
      pg_dump --file=/tmp/dump.sql
      createdb "$backup"
      psql --quiet --set=ON_ERROR_STOP=1 --dbname="$backup" --file=/tmp/dump.sql >/dev/null
      echo "runengine: output BACKUP=$backup" >>/dev/termination-log
  - name: migrate
    args: [alter table orders alter total set not null]
  - name: verify
    command: [sh, -ec]
    args:
    - |
      totals() { psql -At --dbname="$1" --command="select count(*), sum(total) from orders"; }
      before=$(totals "$RUNENGINE_OUTPUT_BACKUP") now=$(totals postgres)
      echo "$RUNENGINE_OUTPUT_BACKUP has $before, and the database $now"
      [ "$before" = "$now" ]
