# Alertmanager's configuration: each firing StaleIndex alert reindexes its tenant.
route:
  receiver: on-call
  routes:
  - matchers: [alertname = StaleIndex]
    receiver: reindex
    continue: true
  - receiver: on-call
receivers:
- name: on-call
- name: reindex
  webhook_configs:
  - url: https://runengine-relay.runengine-system.svc/namespaces/default/engines/reindex/alertmanager?TENANT=labels.tenant&DRY=text:false
    http_config:
      authorization:
        credentials_file: /var/run/secrets/kubernetes.io/serviceaccount/token
      tls_config:
        ca_file: /etc/alertmanager/configmaps/runengine-relay-ca/ca.crt
