#!/usr/bin/env bash
# Runs a command with a pinned helm on PATH, which keeps out of the user's own Helm folders.
source "$(dirname "$0")/lib.sh"

# Building helm takes minutes, so conda-forge's is preferred.
CONDA_HELM=${TEST_HELM:-4.2.0}

if can_fetch_programs; then
  use_from_conda helm kubernetes-helm "$CONDA_HELM"
else
  [[ -z ${TEST_HELM:-} ]] || die "TEST_HELM needs micromamba, to fetch that version"
  [[ -e $CACHE/bin/helm ]] || say "Building Helm, once"
  submake .cache/bin/helm
  PATH=$CACHE/bin:$PATH
fi

unset "${!HELM_@}"
export HELM_CACHE_HOME=$CACHE/helm/cache HELM_CONFIG_HOME=$CACHE/helm/config HELM_DATA_HOME=$CACHE/helm/data
export KUBECACHEDIR=$CACHE/kubectl KUBECONFIG=${E2E_KUBECONFIG:-/dev/null}
exec "$@"
