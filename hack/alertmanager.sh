#!/usr/bin/env bash
# Runs a command with an alertmanager on PATH: Debian's, or else the user's.
# The package is unpacked, not installed: that needs no root, and no service starts.
source "$(dirname "$0")/lib.sh"

# This script decides all that the folder holds, so a change to it gives a new folder.
FETCHED=$USER_CACHE/alertmanager-$(cksum <"$0" | cut -d' ' -f1)

fetch() (
  flock 9
  [[ ! -x $FETCHED/bin/alertmanager ]] || exit 0
  say "Fetching Alertmanager, once"
  rm -rf "$FETCHED"
  mkdir -p "$FETCHED"/{bin,apt/{lists,archives}/partial} && cd "$FETCHED/apt"
  apt=(apt-get -qq -o "Dir::State::lists=$PWD/lists" -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  "${apt[@]}" download prometheus-alertmanager
  dpkg -x ./*.deb "$FETCHED"
  cd "$FETCHED" && rm -rf apt
  # Debian's build reads its templates from a fixed path, which has no flag. One of the same length makes it relative.
  LC_ALL=C sed -i 's|/usr/share/prometheus/alertmanager|usr//share/prometheus/alertmanager|g' usr/bin/prometheus-alertmanager
  printf '#!/usr/bin/env bash\ncd %q && exec usr/bin/prometheus-alertmanager "$@"\n' "$FETCHED" >bin/alertmanager
  chmod +x bin/alertmanager
) 9>"$FETCHED.lock"

if have apt-get; then
  mkdir -p "$USER_CACHE"
  fetch >&2
  PATH=$FETCHED/bin:$PATH
fi
have alertmanager || die "the tests of the relay need alertmanager on PATH: install it from https://prometheus.io/download/"
exec "$@"
