apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- runengine.dev_runengines.yaml
- runengine.dev_runrecords.yaml
- runengine.dev_runlocks.yaml
- runengine.dev_runmarkers.yaml
- runengine.dev_runrequests.yaml
- runengine.dev_runfreezes.yaml
