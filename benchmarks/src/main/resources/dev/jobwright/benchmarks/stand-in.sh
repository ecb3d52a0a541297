#!/bin/bash
# Stands in for every program on the PATH, through a link of that name, and notes each call in the
# file "calls". The schedulers' commands tell of the jobs in the files "waiting" and "ended".

name=${0##*/}
echo "$name" >>"$HOME/calls"
[[ $name != ssh ]] || exec "$BASH" -c "${*: -1}"
[[ $name == @(squeue|sacct|qstat|qacct|condor_*) ]] || exec "$(PATH=$REAL_PATH && type -P "$name")" "$@"
PATH=$REAL_PATH

each() { # FILE TEXT_WITH_&_FOR_THE_NUMBER
  sed "s#.*#$2#" "$HOME/$1"
}

ads() { # FILE ATTRIBUTES
  echo '<classads>'
  each "$1" "<c><a n=\"ClusterId\"><i>&</i></a><a n=\"ProcId\"><i>0</i></a>$2</c>"
  echo '</classads>'
}

case "$name $*" in
  squeue*) echo 'JobID|JobID|Submit|State|ExitCode|Reason|' && each waiting '&|&|5|PENDING|0:0|None|' ;;
  sacct*) echo 'JobID|JobIDRaw|Submit|State|ExitCode|' && each ended '&|&|5|COMPLETED|0:0|' ;;
  'qstat --version') echo 'pbs_version = 23.06.06' ;;
  'qstat -f'*) each waiting 'Job Id: &.head\n    job_state = Q\n' ;;
  'qstat -xml -j'*) echo '<unknown_jobs/>' ;;
  'qstat -xml'*)
    echo '<job_info>'
    each waiting "<job_list>\n<JB_job_number>&</JB_job_number>\n<JB_owner>$(id -un)</JB_owner>\n<state>qw</state>\n</job_list>"
    echo '</job_info>'
    ;;
  condor_q*-factory*) echo '<classads></classads>' ;;
  condor_q*) ads waiting '<a n="JobStatus"><i>1</i></a>' ;;
  condor_history*) ads ended '<a n="JobStatus"><i>4</i></a><a n="ExitCode"><i>0</i></a>' ;;
  *) exit 1 ;;
esac
