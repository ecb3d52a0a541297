# shellcheck shell=bash disable=SC2034,SC2154
# Slurm's part of checkpoint.sh. A plain "scontrol requeue" would bring a cancelled job back, and with
# "Incomplete" it does nothing unless the job runs. The id of an array's last task names the whole array.

listen() {
  slurm_job=${SLURM_ARRAY_TASK_ID:+${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID}
  slurm_job=${JOBWRIGHT_SLURM_TASK:-${slurm_job:-$SLURM_JOB_ID}}
  only_if_running=Incomplete
  trap on_term TERM
}

# A cancel, a preemption, the time limit, or the checkpoint's own signal.
on_term() {
  local state=''
  interrupted=1
  [[ $checkpoint_signal != TERM && -z $checkpoint_due ]] || state=$(squeue -h -t all -j "$slurm_job" -o '%T %r')
  if [[ $checkpoint_signal == TERM && ${state:-RUNNING} == RUNNING* ]]; then
    warn_steps
    return
  fi
  # Slurm will kill this script along with steps that go on, so it cannot wait for them.
  if [[ -z $cancelled$continue_on && -n $checkpoint_due && $state == *TimeLimit* ]]; then
    only_if_running=
    continue_job
  fi
  cancelled=1
}

start_again() {
  local pause
  ((retried == 0)) || echo "$retried" >|"$attempt_record" || end_job 1
  for pause in 2 5 10 0; do
    # shellcheck disable=SC2086
    if scontrol requeue $only_if_running "$slurm_job"; then
      [[ -n $attempt_pid ]] || exit 1 # Slurm keeps no status for an attempt that was requeued.
      return
    fi
    sleep "$pause"
  done
  echo "Slurm did not queue the job again. Submit it anew to continue." >&2
  end_job 1
}

end_job() { # STATUS
  [[ -n $cancelled ]] || rm -f -- "$attempt_record"
  exit "$1"
}
