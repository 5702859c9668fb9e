apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: runengine-system
resources:
- service_account.yaml
- role.yaml
- role_binding.yaml
- leader_election.yaml
- user_roles.yaml
- records.yaml
- jobs.yaml
- tools.yaml
