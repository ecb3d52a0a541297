#!/bin/bash
# Copies the test bed's own programs into a folder and a Podman image, unless that has been done.
set -euo pipefail
folder=$1 image=$2
exec 9>"$folder.lock"
flock 9
if [[ -d $folder ]] && podman image exists "$image" 9>&-; then exit; fi

rm -rf "$folder" "$folder.new"
mkdir -p "$folder.new"/{dev,proc,sys,root,home,run,var/tmp}
mkdir -m 1777 "$folder.new/tmp"
unneeded=(usr/lib/{jvm,mysql,condor,podman,systemd} usr/libexec/{condor,podman} usr/local/bin/*
  usr/share/{doc,info,locale,man,mariadb} usr/{bin,sbin}/{maria,condor,podman,buildah,aria_,myisam}*)
cd /
tar -c --ignore-failed-read --warning=no-failed-read "${unneeded[@]/#/--exclude=}" bin lib lib64 sbin usr \
  etc/{alternatives,group,ld.so.cache,ld.so.conf,ld.so.conf.d,openmpi,passwd} | tar -x -C "$folder.new"
tar -c -C "$folder.new" --owner=0 --group=0 . |
  podman import --quiet --change ENV=PATH=/usr/local/bin:/usr/bin - "$image" 9>&-
# HTCondor starts a container only if "apptainer test" passes.
install -D /usr/bin/true "$folder.new/.singularity.d/actions/test"
mv "$folder.new" "$folder"
