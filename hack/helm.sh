#!/usr/bin/env bash
# Runs a command with a pinned helm on PATH, which keeps out of the user's own Helm folders.
source "$(dirname "$0")/lib.sh"

# Building helm takes minutes, so conda-forge's is preferred.
CONDA_HELM=4.2.0

fetch_helm() (
  mkdir -p "$USER_CACHE"
  exec 9>"$1.lock"
  flock 9
  [[ ! -x $1/bin/helm ]] || exit 0
  say "Fetching Helm $CONDA_HELM, once"
  downloads=$(mktemp -d)
  trap 'rm -rf "$downloads"' EXIT
  CONDA_PKGS_DIRS=$downloads/conda \
    micromamba create --yes --quiet --root-prefix "$downloads/mamba" --prefix "$1" \
    --override-channels --channel conda-forge kubernetes-helm=$CONDA_HELM >&2
)

if can_fetch_programs; then
  fetch_helm "$USER_CACHE/helm-$CONDA_HELM"
  PATH=$USER_CACHE/helm-$CONDA_HELM/bin:$PATH
else
  [[ -e $CACHE/bin/helm ]] || say "Building Helm, once"
  submake .cache/bin/helm
  PATH=$CACHE/bin:$PATH
fi

unset "${!HELM_@}"
export HELM_CACHE_HOME=$CACHE/helm/cache HELM_CONFIG_HOME=$CACHE/helm/config HELM_DATA_HOME=$CACHE/helm/data
export KUBECACHEDIR=$CACHE/kubectl KUBECONFIG=${E2E_KUBECONFIG:-/dev/null}
exec "$@"
