# Turns alerts and CloudEvents into requests. Add it to a kustomization that has config/default, and create the Secret
# runengine-relay-tls in runengine-system, with tls.crt and tls.key for runengine-relay.runengine-system.svc.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- relay.yaml
