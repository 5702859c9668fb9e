apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- policy.yaml
- binding.yaml
- metadata_policy.yaml
- metadata_binding.yaml
- requests_policy.yaml
- requests_binding.yaml
- jobs_policy.yaml
- jobs_binding.yaml
- annotation_policy.yaml
- annotation_binding.yaml
- callers_policy.yaml
- callers_binding.yaml
- withdrawals_policy.yaml
- withdrawals_binding.yaml
