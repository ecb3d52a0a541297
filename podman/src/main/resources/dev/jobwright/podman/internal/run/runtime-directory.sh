# shellcheck shell=bash
# Podman's part of guard_container.sh.
# Podman's database, which may be on a shared home, remembers the login node's runtime directory.
# A transient store has its own database, and the same images. All jobs of a user get the same
# directory, since their containers share one user namespace and one set of locks.

[[ -O ${XDG_RUNTIME_DIR-} ]] || export XDG_RUNTIME_DIR=/run/user/$UID
if [[ $UID != 0 && ! -O $XDG_RUNTIME_DIR ]]; then # No login session made one.
  XDG_RUNTIME_DIR=/tmp/jobwright-$UID
  (umask 077 && mkdir -p "$XDG_RUNTIME_DIR")
  [[ -O $XDG_RUNTIME_DIR && ! -L $XDG_RUNTIME_DIR ]] ||
    { echo "$XDG_RUNTIME_DIR is another user's" >&2; exit 1; }
  unset DBUS_SESSION_BUS_ADDRESS
  container_engine+=(--transient-store) container_options+=(--transient-store)
fi
