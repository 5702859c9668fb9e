#!/usr/bin/env bash
# Prints the path of an image archive that stands in for postgres:17 on a node with no route out.
# It is conda-forge's PostgreSQL and Debian's busybox, packed once.
source "$(dirname "$0")/lib.sh"

VERSION=17.10
ARCHIVE=$USER_CACHE/postgres-$VERSION-$(cksum <"$0" | cut -d' ' -f1).tar

use_from_conda postgres postgresql $VERSION
prefix=$(dirname "$(dirname "$(command -v postgres)")")

pack_postgres() (
  umask 022
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work"
  mkdir rootfs
  tar -xOf "$PROGRAMS/busybox.tar" layer.tar | tar -xC rootfs
  # initdb wants its user to have a name.
  printf 'root:x:0:0::/:/bin/sh\npostgres:x:999:999::/tmp:/bin/sh\n' >rootfs/etc/passwd
  programs=("$prefix"/bin/{postgres,initdb,psql,createdb,pg_dump,pg_isready})
  modules=("$prefix"/lib/{plpgsql,dict_snowball}.so)
  ln -s "${programs[@]}" rootfs/bin
  # The programs know where they were installed, so everything keeps its path.
  ldd "${programs[@]}" | grep -o '/[^ :]* (' | tr -d ' (' | xargs realpath --no-symlinks | sort -u | xargs cp --parents --dereference -t rootfs "${programs[@]}" "${modules[@]}"
  cp --parents --dereference -r "$prefix"/share/{*.sql,*.sample,*.bki,*.txt,extension,timezonesets,tsearch_data,zoneinfo} rootfs
  chmod -R a+rX rootfs
  tar -C rootfs --owner=0 --group=0 -cf layer.tar .
  pack docker.io/library/postgres:17 '["postgres"]' "$ARCHIVE.new"
  mv "$ARCHIVE.new" "$ARCHIVE"
)

exec 9>"$ARCHIVE.lock"
flock 9
[[ -e $ARCHIVE ]] || pack_postgres
echo "$ARCHIVE"
