# Scraping and alerts, for the Prometheus Operator. Add it to a kustomization that has config/default.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- scraper.yaml
- service_monitor.yaml
- alerts.yaml
