#!/usr/bin/env bash
# Runs a command with envtest's programs in KUBEBUILDER_ASSETS and kubectl on PATH.
source "$(dirname "$0")/lib.sh"

if [[ -n ${KUBEBUILDER_ASSETS:-} ]]; then
  [[ -z ${TEST_KUBERNETES:-} ]] || die "KUBEBUILDER_ASSETS and TEST_KUBERNETES both choose the API server: unset one"
  [[ -x $KUBEBUILDER_ASSETS/kube-apiserver ]] || die "KUBEBUILDER_ASSETS=$KUBEBUILDER_ASSETS has no kube-apiserver: correct or unset it"
  # Each test runs in its own package's folder.
  KUBEBUILDER_ASSETS=$(cd "$KUBEBUILDER_ASSETS" && pwd)
elif can_fetch_programs; then
  "$ROOT/hack/fetch-programs.sh"
  KUBEBUILDER_ASSETS=$PROGRAMS/bin
else
  submake .cache/bin/setup-envtest
  # envtest is not built for every patch release.
  KUBEBUILDER_ASSETS=$("$CACHE/bin/setup-envtest" use "${KUBERNETES%.*}.x" --bin-dir "$CACHE/envtest" -p path)
fi

PATH=$KUBEBUILDER_ASSETS:$PATH
use_kubectl

# No test may reach the caller's cluster.
export KUBEBUILDER_ASSETS KUBECONFIG=/dev/null USE_EXISTING_CLUSTER=false
exec "$@"
