# Helm 4 takes only a plugin as a post-renderer. This one runs the kubectl plugin, which must be on the PATH.
apiVersion: v1
type: postrenderer/v1
name: runengine-adopt
version: 0.1.0
runtime: subprocess
runtimeConfig:
  platformCommand:
  - command: kubectl-runengine
    args: [adopt]
