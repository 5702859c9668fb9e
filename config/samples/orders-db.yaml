# A PostgreSQL to try orders.yaml on. It trusts every client, and keeps nothing.
apiVersion: v1
kind: Pod
metadata:
  name: orders-db
spec:
  terminationGracePeriodSeconds: 1
  securityContext: {runAsUser: 999}
  containers:
  - name: postgres
    image: postgres:17
    env:
    - {name: PGDATA, value: /tmp/data}
    command: [sh, -ec]
    args:
    - |
      initdb --username=postgres --auth=trust --no-locale --no-sync
      echo "host all all all trust" >>"$PGDATA/pg_hba.conf"
      echo "create table orders (id int, total numeric); insert into orders values (1, 10), (2, 25), (3, null);" | postgres --single postgres
      exec postgres -c listen_addresses='*' -c unix_socket_directories=/tmp
    readinessProbe:
      exec: {command: [pg_isready, --host=127.0.0.1, --username=postgres]}
      periodSeconds: 1
      timeoutSeconds: 5
