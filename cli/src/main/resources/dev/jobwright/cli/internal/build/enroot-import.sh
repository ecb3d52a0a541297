# shellcheck shell=bash disable=SC2317,SC2329
# Imports Podman's image $2 as the file $1. Enroot 4.1 removes its working container with "docker"
# even then, from a folder that it has just deleted. It also takes /run for a missing XDG_RUNTIME_DIR,
# where neither it nor Podman may write; so it gets the one that Podman has chosen.

docker() { cd / && podman "$@"; }; export -f docker
for path in "/run/user/$UID" "${TMPDIR:-/tmp}"/{storage,podman}-run-"$UID"; do
  [[ ${XDG_RUNTIME_DIR-} || ! -O $path ]] || export XDG_RUNTIME_DIR=$path
done
exec enroot import --output "$1" "$2"
