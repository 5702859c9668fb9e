#!/usr/bin/env bash
# Runs a command with a prometheus on PATH: conda-forge's, or else the user's.
source "$(dirname "$0")/lib.sh"

if can_fetch_programs; then
  use_from_conda prometheus prometheus 2.34.0
fi
have prometheus || die "the tests of the alerts, the dashboard and watch-prometheus need prometheus on PATH: install it, as with brew install prometheus"
exec "$@"
