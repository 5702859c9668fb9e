# An example of the manager's --sinks file. Keep yours in a Secret: whoever knows a URL can post to it.
sinks:
- name: ops
  url: https://hooks.slack.example/services/T000/B000/XXXX
  format: Slack
  namespaces: ["*"]
- name: pipeline
  url: http://broker.events.example/shop
  format: CloudEvents
  namespaces: [shop, "shop-*"]
