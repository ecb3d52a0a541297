# shellcheck shell=bash disable=SC2034
# What the other scripts of this folder share. Paths come in the normal form of HostPath.

export LC_ALL=C
unset TAR_OPTIONS POSIXLY_CORRECT GLOBIGNORE
set -o pipefail
batch_size=100

# Ends the call with a failure that a second try would not mend.
refuse() {
  printf '%s\n' "$1" >&2
  exit 3
}

# Sets path. Fails for a relative one if the host's directory is missing, as we are then elsewhere.
locate() {
  path=$1
  [[ $path != \~* ]] || path=${HOME%/}${path:1}
  [[ $path != .* || ! ${directory_is_missing-} ]]
}

need_gnu_tar() {
  [[ $(tar --version 2>/dev/null) == *GNU* ]] || refuse 'GNU tar is not on the PATH; put it there'
}
