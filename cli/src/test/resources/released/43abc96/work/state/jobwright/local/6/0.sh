#!/bin/bash

mkdir -p -- "$(dirname -- "logs/named-logs-${JOBWRIGHT_JOB_ID?}.out")"
exec >"logs/named-logs-${JOBWRIGHT_JOB_ID?}.out" || exit
(log="logs/named-logs-${JOBWRIGHT_JOB_ID?}.out"; [[ $log == /* ]] || log=$PWD/$log; printf '%s\0' "$log") >"$JOBWRIGHT_RECORD.stdout"
mkdir -p -- "$(dirname -- "logs/named-logs-${JOBWRIGHT_JOB_ID?}.err")"
exec 2>"logs/named-logs-${JOBWRIGHT_JOB_ID?}.err" || exit
(log="logs/named-logs-${JOBWRIGHT_JOB_ID?}.err"; [[ $log == /* ]] || log=$PWD/$log; printf '%s\0' "$log") >"$JOBWRIGHT_RECORD.stderr"
set -eo pipefail

echo MARK-named-out; echo MARK-named-err >&2
