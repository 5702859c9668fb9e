#!/usr/bin/env bash
# Fetches Kubernetes from conda-forge, and etcd and a container runtime from Debian, into the user's cache,
# and links .cache/programs to them.
# Packages are unpacked, not installed: that needs no root, and no service starts.
source "$(dirname "$0")/lib.sh"

PACKAGES=(containerd runc containernetworking-plugins etcd-server busybox-static socat libwrap0)
# This script decides all that the folder holds, so a change to it gives a new folder.
FETCHED=$USER_CACHE/programs-$KUBERNETES-$(cksum <"$0" | cut -d' ' -f1)
DOWNLOADS=$FETCHED/downloads

fetch_kubernetes() {
  CONDA_PKGS_DIRS=$DOWNLOADS/conda \
    micromamba create --yes --quiet --root-prefix "$DOWNLOADS/mamba" --prefix "$FETCHED/conda" \
    --override-channels --channel conda-forge kubernetes-{server,node,client}="$KUBERNETES"
}

fetch_debian() (
  mkdir -p "$DOWNLOADS"/apt/{lists,archives}/partial && cd "$DOWNLOADS/apt"
  apt=(apt-get -qq -o "Dir::State::lists=$PWD/lists" -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  "${apt[@]}" download "${PACKAGES[@]}"
  for deb in *.deb; do dpkg -x "$deb" "$FETCHED/debian"; done
)

# bin/ goes on the user's PATH and serves as KUBEBUILDER_ASSETS, so it holds these three and no more.
link_programs() {
  mkdir "$FETCHED/bin"
  ln -s ../conda/bin/{kubectl,kube-apiserver} ../debian/usr/bin/etcd "$FETCHED/bin"
}

# The node has no route out, so Debian's busybox stands in for the images that it would pull.
pack_images() (
  umask 022
  rm -rf "$DOWNLOADS"
  mkdir -p "$DOWNLOADS"/rootfs/{bin,etc,tmp} && cd "$DOWNLOADS"
  chmod 1777 rootfs/tmp
  cp "$(PATH=$FETCHED/debian/usr/bin:$FETCHED/debian/bin command -v busybox)" rootfs/bin
  for applet in $(rootfs/bin/busybox --list); do
    [[ $applet == busybox ]] || ln -s busybox "rootfs/bin/$applet"
  done
  tar -C rootfs --owner=0 --group=0 -cf layer.tar .
  pack localhost/pause:1 '["sleep","inf"]' "$FETCHED/pause.tar"
  pack docker.io/library/busybox:1.36 '["sh"]' "$FETCHED/busybox.tar"

  # This kubectl needs no library, but it names the loader.
  cp "$FETCHED/bin/kubectl" rootfs/bin
  cp --parents "$(ldd /bin/sh | grep -o '/[^ ]*/ld-linux[^ ]*')" rootfs
  tar -C rootfs --owner=0 --group=0 -cf layer.tar .
  pack docker.io/alpine/kubectl:1.34.2 '["kubectl"]' "$FETCHED/kubectl.tar"
  rm -rf "$DOWNLOADS"
)

mkdir -p "$CACHE" "$USER_CACHE"
exec 9>"$FETCHED.lock"
flock 9

if [[ ! -e $FETCHED/ready ]]; then
  say "Fetching Kubernetes $KUBERNETES, etcd and containerd into $USER_CACHE, once"
  rm -rf "$FETCHED"
  fetch_kubernetes >&2
  fetch_debian >&2
  link_programs
  pack_images
  touch "$FETCHED/ready"
fi
if [[ ! $PROGRAMS -ef $FETCHED ]]; then
  rm -rf "$PROGRAMS"
  ln -s "$FETCHED" "$PROGRAMS"
fi
