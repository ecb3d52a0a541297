# shellcheck shell=bash
# What bash on the host reads for every command. Transport fills in the words in capitals.
# The marks separate the reply from what login scripts print, and the command's status from that of
# ssh. The braces keep a script that arrives only in part from running at all.

{ echo MARK; echo MARK >&2; (
CODE
) </dev/null; echo "MARK $?"; }
