# shellcheck shell=bash
# Goes through a login shell, for its environment and limits, and then on to a bash that has none of
# its functions or options (-p). Exchange fills in the words in capitals.
# Our streams wait on descriptors 7 to 9, where a profile cannot read or redirect them. The login
# shell's own input repeats the command, for a profile that reads a line or ends in "exec zsh".
# What the profile starts in the background prints to standard error, and so not into our data.

{
  set +p
  export -n SHELLOPTS BASHOPTS
  echo 'MARK login' >&2
  export JOBWRIGHT_LOGIN_DIRECTORY=$PWD
  resume="exec $BASH --norc -p -c 'exec $BASH --norc -p -s <&9 >&8 2>&7 9<&- 8>&- 7>&-'"
  exec TIME_LIMIT "$BASH" -l -c "$resume" 9<&0 8>&1 7>&2 >&2 < <(printf '%s\n' "$resume"{,,,})
}
