#!/usr/bin/env bash
# Writes what users install into $DIST. The Makefile sets the variables.
#
#   chart      runengine.tgz, whose default image is $IMG
#   manifest   runengine.yaml, likewise
#   release    release/, with both, the plugins, a manifest for krew, the images and their checksums
source "$(dirname "$0")/lib.sh"

: "${IMG:?}" "${VERSION:?}" "${DIST:?}" "${RELEASE_URL:=https://unpublished.invalid}"
PLUGIN_PLATFORMS=(linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64)

valid_image='^[a-zA-Z0-9][a-zA-Z0-9._:/@-]*$'
semantic='^v?[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$'
[[ $IMG =~ $valid_image ]] || die "IMG='$IMG' is no image name: use REGISTRY/REPOSITORY:TAG"

cd "$ROOT"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

with_image() { sed "s|image: localhost/runengine/manager:dev\$|image: $IMG|" "$1"; }

# chart FOLDER
chart() {
  local version=()
  [[ ! $VERSION =~ $semantic ]] || version=(--version "${VERSION#v}")
  cp -R charts/runengine "$work/chart"
  cp LICENSE "$work/chart"
  with_image charts/runengine/values.yaml >"$work/chart/values.yaml"
  hack/helm.sh helm package "$work/chart" --destination "$work" --app-version "$VERSION" ${version[@]+"${version[@]}"} >/dev/null
  mv "$work"/runengine-*.tgz "$1/runengine.tgz"
}

# manifest FOLDER
manifest() { with_image config/install.yaml >"$1/runengine.yaml"; }

# plugin FOLDER OS ARCH
plugin() {
  local program=kubectl-runengine
  [[ $2 != windows ]] || program+=.exe
  say "Building the plugin for $2/$3"
  GOOS=$2 GOARCH=$3 go build -ldflags "${LDFLAGS:?}" -o "$work/$program" ./cmd/kubectl-runengine
  tar -czf "$1/kubectl-runengine-$2-$3.tar.gz" -C "$work" "$program" -C "$ROOT" LICENSE -C "$ROOT/config/gitops" helm-plugin
}

checksums() { if have sha256sum; then sha256sum "$@"; else shasum -a 256 "$@"; fi; }

# krew FOLDER, once that has the plugins
krew() {
  local platform archive program version=0.0.0
  [[ ! $VERSION =~ $semantic ]] || version=${VERSION#v}
  cat <<EOF
apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: runengine
spec:
  version: v$version
  shortDescription: Start, follow and stop RunEngine runs
  platforms:
EOF
  for platform in "${PLUGIN_PLATFORMS[@]}"; do
    archive=kubectl-runengine-${platform/\//-}.tar.gz program=kubectl-runengine
    [[ $platform != windows/* ]] || program+=.exe
    cat <<EOF
  - selector:
      matchLabels: {os: ${platform%/*}, arch: ${platform#*/}}
    uri: '${RELEASE_URL%/}/$archive'
    sha256: '$(cd "$1" && checksums "$archive" | cut -d ' ' -f 1)'
    bin: $program
EOF
  done
}

# release FOLDER
release() {
  local release=$work/release platform arch
  mkdir "$release"
  chart "$release"
  manifest "$release"
  for arch in ${ARCHES//,/ }; do
    say "Building the image for linux/$arch"
    submake image IMG="$IMG" VERSION="$VERSION" ARCH="$arch" DIST="$work"
    mv "$work/manager.tar" "$release/manager-linux-$arch.tar"
  done
  for platform in "${PLUGIN_PLATFORMS[@]}"; do plugin "$release" "${platform%/*}" "${platform#*/}"; done
  krew "$release" >"$release/krew.yaml"
  (cd "$release" && checksums -- * >"$work/SHA256SUMS")
  mv "$work/SHA256SUMS" "$release"
  # Only a whole release replaces the previous one.
  rm -rf "$1/release"
  mv "$release" "$1/release"
}

case ${1:-} in
  chart | manifest | release) mkdir -p "$DIST" && "$1" "$DIST" ;;
  *) die "usage: $0 chart | manifest | release" ;;
esac
