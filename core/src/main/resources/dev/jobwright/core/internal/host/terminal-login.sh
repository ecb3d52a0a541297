# shellcheck shell=bash
# As login.sh, for code that is to have the user's own streams. Terminal fills in the code.

set +p
export -n SHELLOPTS BASHOPTS
export JOBWRIGHT_LOGIN_DIRECTORY=$PWD JOBWRIGHT_START=CODE
resume="exec $BASH --norc -p -c 'exec <&9 >&8 2>&7 9<&- 8>&- 7>&- && eval \"\$JOBWRIGHT_START\"'"
exec "$BASH" -l -c "$resume" 9<&0 8>&1 7>&2 >&2 < <(printf '%s\n' "$resume"{,,,})
