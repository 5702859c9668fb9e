# Gives the manager the sinks for spec.notify. Add it to a kustomization that has config/default, and
# create the Secret runengine-sinks in runengine-system, with the file under the key sinks.yaml.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
- target:
    kind: Deployment
    name: runengine-manager
  patch: |
    - op: add
      path: /spec/template/spec/containers/0/args/-
      value: --sinks=/etc/runengine/sinks/sinks.yaml
- patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: runengine-manager
    spec:
      template:
        spec:
          containers:
          - name: manager
            volumeMounts:
            - {name: sinks, mountPath: /etc/runengine/sinks, readOnly: true}
          volumes:
          - {name: sinks, secret: {secretName: runengine-sinks}}
  target:
    kind: Deployment
    name: runengine-manager
