#!/usr/bin/env bash
# Fails if `make generate` would change or add a file. It works on a copy, so uncommitted changes are safe.
source "$(dirname "$0")/lib.sh"

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT

cd "$ROOT"
tar -cf - --exclude ./.git --exclude ./.cache --exclude ./dist . | tar -xf - -C "$copy"
make --silent --no-print-directory -C "$copy" generate

stale=false
for folder in api charts config docs; do diff -ruN "$folder" "$copy/$folder" || stale=true; done
if $stale; then die "generated files are out of date: run 'make generate'"; fi
