# shellcheck shell=bash
# Enroot's defaults lie below XDG_RUNTIME_DIR and HOME, unless the site's enroot.conf has others.

# Gives Enroot a home, and a runtime directory that needs no login session on a node.
prepare_enroot() {
  [[ ${HOME-} ]] || export HOME=~
  [[ ${XDG_RUNTIME_DIR:-/run/user/} == /run/user/* ]] || return 0
  export XDG_RUNTIME_DIR=/tmp/jobwright-$UID
  (umask 077 && mkdir -p "$XDG_RUNTIME_DIR")
  [[ -O $XDG_RUNTIME_DIR && ! -L $XDG_RUNTIME_DIR ]] || { echo "$XDG_RUNTIME_DIR is another user's" >&2; exit 1; }
}
