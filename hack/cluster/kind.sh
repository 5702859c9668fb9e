#!/usr/bin/env bash
# The driver of hack/cluster.sh for a kind cluster on Docker or Podman.
source "$(dirname "$0")/../lib.sh"

: "${CLUSTER_DIR:?}" "${CLUSTER_ID:?}" "${CLUSTER_DRIVER:?}"
export KIND_EXPERIMENTAL_PROVIDER=$CLUSTER_DRIVER KUBECONFIG=$CLUSTER_DIR/kubeconfig

kind() { "$CACHE/bin/kind" "$@" --name "$CLUSTER_ID" >&2; }

case $1 in
  up)
    [[ -z ${TEST_KUBERNETES:-} || -n ${KIND_NODE_IMAGE:-} ]] ||
      die "TEST_KUBERNETES does not choose kind's image: set KIND_NODE_IMAGE to one of Kubernetes $KUBERNETES"
    submake .cache/bin/kind
    touch "$CLUSTER_DIR/created"
    kind create cluster --kubeconfig "$KUBECONFIG" --config "$ROOT/hack/cluster/kind.yaml" \
      ${KIND_NODE_IMAGE:+--image "$KIND_NODE_IMAGE"}
    ;;
  down)
    [[ -e $CLUSTER_DIR/created ]] || exit 0
    # An interrupted create can leave its lock behind.
    rm -f "$KUBECONFIG.lock"
    kind delete cluster --quiet || die "kind could not remove $CLUSTER_ID: is $CLUSTER_DRIVER running?"
    ;;
  load) output=$(kind load image-archive "$2" 2>&1) || die "loading $2: $output" ;;
  exec) exec "$CLUSTER_DRIVER" exec "$CLUSTER_ID-control-plane" "${@:2}" ;;
esac
