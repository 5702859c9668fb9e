# Each database is migrated to each value once.
schema: schema-41
# Releases that name the same database take turns.
database: orders-db
image: busybox:1.36
migration:
  image: busybox:1.36
  command: [sh, -c, 'echo "Migrating to $RUNENGINE_RUN_ID"']
