apiVersion: v2
name: migrate
description: A migration as a release of its own, which "helm upgrade --wait" waits for.
version: 0.1.0
