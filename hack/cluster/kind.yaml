apiVersion: kind.x-k8s.io/v1alpha4
kind: Cluster
nodes:
- role: control-plane
  # The default of kind 0.33.0, from its pkg/apis/config/defaults/image.go. An image is built for one
  # release of kind, so look at this when hack/tools/kind changes.
  image: kindest/node:v1.37.0@sha256:a1ed56cfb0e7b93589bdf97c8cd566405a265939e3620fc4f5de89adff580ae5
kubeadmConfigPatches:
- |
  kind: KubeletConfiguration
  maxPods: 250
