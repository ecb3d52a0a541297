# shellcheck shell=bash
# Pyxis passes the node's TMPDIR in, but gives the container only a /tmp of its own, in memory.

[[ ${TMPDIR-} != /* || ! -d $TMPDIR ]] || bind_path "$TMPDIR" "$TMPDIR"
