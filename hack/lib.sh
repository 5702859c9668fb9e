# shellcheck shell=bash
# Sourced by every script here. What kind users run must suit macOS: bash 3.2 and BSD tools.
set -euo pipefail

ROOT=$(CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
CACHE=$ROOT/.cache
# What is downloaded is shared between checkouts, in a folder for each version.
USER_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/runengine
# A link into it, which fetch-programs.sh makes. Another Kubernetes gets another link, as a cluster may be using this one.
PROGRAMS=$CACHE/programs${TEST_KUBERNETES:+-$TEST_KUBERNETES}
# shellcheck disable=SC2034 # For the scripts that fetch it.
KUBERNETES=${TEST_KUBERNETES:-1.34.3}

say() { echo "==> $*" >&2; }
die() { echo "error: $*" >&2; exit 1; }
have() { command -v "$1" >/dev/null; }

[[ $KUBERNETES =~ ^1\.[0-9]+\.[0-9]+$ ]] || die "TEST_KUBERNETES='$KUBERNETES': use a whole version, such as 1.31.4"

# The caller's make flags and variables are dropped: IMG=… must not rename what a cluster deploys.
submake() { env -u MAKEFLAGS -u IMG make --silent --no-print-directory -C "$ROOT" "$@" >&2; }

# retry COMMAND...: until it succeeds, for two minutes at most.
retry() {
  local deadline=$((SECONDS + 120)) output
  until output=$("$@" 2>&1); do
    ((SECONDS < deadline)) || die "gave up on '$*': $output"
    sleep 0.3
  done
}

can_fetch_programs() { have micromamba && have apt-get; }

# use_from_conda PROGRAM PACKAGE VERSION: puts it on PATH, and fetches it once.
use_from_conda() {
  local prefix=$USER_CACHE/$1-$3
  mkdir -p "$USER_CACHE"
  (
    flock 9
    [[ ! -x $prefix/bin/$1 ]] || exit 0
    say "Fetching $1 $3, once"
    downloads=$(mktemp -d)
    trap 'rm -rf "$downloads"' EXIT
    CONDA_PKGS_DIRS=$downloads/conda \
      micromamba create --yes --quiet --root-prefix "$downloads/mamba" --prefix "$prefix" \
      --override-channels --channel conda-forge "$2=$3" >&2
  ) 9>"$prefix.lock"
  PATH=$prefix/bin:$PATH
}

# pack NAME COMMAND_JSON ARCHIVE: an image whose one layer is layer.tar in the working directory.
pack() {
  printf '{"architecture":"%s","os":"linux","config":{"Env":["PATH=/bin"],"Cmd":%s},"rootfs":{"type":"layers","diff_ids":["sha256:%s"]}}' \
    "$(dpkg --print-architecture)" "$2" "$(sha256sum <layer.tar | cut -d' ' -f1)" >config.json
  printf '[{"Config":"config.json","RepoTags":["%s"],"Layers":["layer.tar"]}]' "$1" >manifest.json
  tar -cf "$3" manifest.json config.json layer.tar
}

# Puts a kubectl on PATH: the one fetched with the API server, else the user's, else one built from source.
use_kubectl() {
  if [[ -e $PROGRAMS/ready ]]; then
    PATH=$PROGRAMS/bin:$PATH
  elif ! have kubectl; then
    [[ -e $CACHE/bin/kubectl ]] || say "Building kubectl, once"
    submake .cache/bin/kubectl
    PATH=$CACHE/bin:$PATH
  fi
  # Otherwise kubectl keeps its cache in ~/.kube and reads preferences from there.
  export KUBECACHEDIR=$CACHE/kubectl KUBERC=off
}
