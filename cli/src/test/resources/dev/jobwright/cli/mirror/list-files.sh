#!/usr/bin/env bash
# Prints each file of an image's root, given as a tar or SIF file: path, owner, type and mode, and contents.
set -euo pipefail
root=$(mktemp -d -p "$PWD")/root
trap 'rm -rf "${root%/*}"' EXIT
if [[ $1 == *.sif ]]; then
  offset=$(apptainer sif list "$1" | awk -F'|' '/Squashfs/ { split($4, range, "-"); print range[1] }')
  /opt/apptainer/bin/unsquashfs -quiet -no-progress -no-xattrs -offset "$offset" -dest "$root" "$1"
else
  mkdir "$root"
  tar --numeric-owner -xpf "$1" -C "$root"
fi
cd "$root"
export LC_ALL=C
join -t $'\t' -a 1 \
  <(find . -mindepth 1 -printf '/%P\t%U:%G\t%M %l\n' | sort -t $'\t' -k 1,1) \
  <(find . -type f -exec sha256sum --zero {} + | tr '\0' '\n' | sed -E 's/^(\w+)  \.(.*)/\2\t\1/' | sort -t $'\t' -k 1,1)
