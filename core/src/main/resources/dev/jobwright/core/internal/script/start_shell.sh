# shellcheck shell=sh
# The script is printed, since it runs in an image. An engine may mount the file to learn whether the
# image's ENTRYPOINT has run it.

# Prints a script that runs the code in $1 with the image's bash, or else with its sh.
# shellcheck disable=SC2016
start_shell() {
  echo '[ ! -f /.jobwright-started ] || echo >/.jobwright-started
    for sh in bash sh; do $sh -o pipefail -c : 2>/dev/null && exec $sh -eo pipefail -c -- "$1"; done
    exec sh -ec -- "$1"'
}
