# shellcheck shell=bash
# The engine passes the node's TMPDIR in, but mounts only /tmp, /var/tmp and the home.

[[ ${TMPDIR-} != /* || ! -d $TMPDIR ]] || bind_path "$TMPDIR" "$TMPDIR"
