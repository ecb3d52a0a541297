#!/usr/bin/env bash
# Fills a folder with all that an image's build downloads, through this machine's own package sources.
#
#   fill.sh TESTBED FOLDER ADDRESS CONDA-PACKAGE DEBIAN-PACKAGE...
set -euo pipefail
testbed=$1 folder=$2 address=$3 conda=$4
shift 4
debian=docker.io/library/debian:12
mkdir -p "$folder"/{apt,conda,base}
cd "$folder"

# Each package alone too, since a stage that installs fewer may choose other alternatives.
# shellcheck disable=SC2016 # the container's shell expands it
"$testbed" podman run --rm --volume "$folder/apt:/mirror" --workdir /mirror "$debian" bash -ec '
  fetch() { apt-get install -qq --download-only --no-install-recommends "$@" >/dev/null; }
  apt-get -qq update
  fetch "$@"
  for package; do fetch "$package"; done
  for file in /var/cache/apt/archives/*.deb; do
    name=$(basename "$file" | tr "%+~" ___)
    cp "$file" "$name"
    dpkg-deb --field "$name"
    printf "Filename: %s\nSize: %s\nSHA256: %.64s\n\n" "$name" "$(stat -c %s "$name")" "$(sha256sum "$name")"
  done >Packages' bash "$@"

CONDA_PKGS_DIRS=$folder/conda micromamba create -y -q -p "$folder/unused" -c conda-forge "$conda"
micromamba env remove -y -q -p "$folder/unused"
rm -rf conda/cache

cat >base/Dockerfile <<END
FROM $debian
RUN echo 'deb [trusted=yes] http://$address/apt ./' >/etc/apt/sources.list \\
 && mkdir /etc/conda && echo 'channel_alias: http://$address/conda' >/etc/conda/.condarc
END
"$testbed" podman build --quiet --pull=never --tag localhost/mirrored base
"$testbed" podman push --quiet localhost/mirrored "oci:$folder/image"
"$testbed" podman rmi localhost/mirrored
chmod -R a+rX .
