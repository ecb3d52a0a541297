# shellcheck shell=bash disable=SC2034
# What bash on the host reads for every command. Exchange fills in the words in capitals.
# The marks separate the reply from what login scripts print, and the command's status from that of
# ssh. The braces keep a script that arrives only in part from running at all. Its data follows it.

{
  set +p
  export -n SHELLOPTS BASHOPTS
  cd -- "${JOBWRIGHT_LOGIN_DIRECTORY:-.}" || exit
  unset JOBWRIGHT_LOGIN_DIRECTORY CDPATH TMOUT directory_is_missing
  time_limit=(TIME_LIMIT)
  echo MARK
  echo MARK >&2
  (
CODE
    exit # Otherwise bash would print all this code if its last command crashed.
  )
  echo "MARK $?"
  echo 'MARK end' >&2
  exit
}
