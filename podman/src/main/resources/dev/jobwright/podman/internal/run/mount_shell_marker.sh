# shellcheck shell=bash disable=SC2034
# The first half of require_shell.sh; start_shell.sh writes the file.
# The image's user may be any, so all can write the file, but
# only through the mount. "z" lets SELinux allow it.

# Mounts a file in which the shell of the image $1 notes that it has started.
mount_shell_marker() {
  local parent=/tmp
  [[ ! -w ${TMPDIR-} || $TMPDIR != /* || $TMPDIR == *:* ]] || parent=$TMPDIR
  shell_image=$1 shell_marker=$(mktemp -d "$parent/jobwright.XXXXXX")/started
  : >"$shell_marker" && chmod 666 "$shell_marker"
  container_options+=("--volume=$shell_marker:/.jobwright-started:z")
}
