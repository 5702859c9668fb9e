apiVersion: v2
name: runengine
description: Runs a container to completion, for work that changes things.
type: application
version: 0.1.0
appVersion: dev
kubeVersion: ">=1.31.0-0"
