# shellcheck shell=bash disable=SC2034,SC2154
# The workflow's script sets "script", and exits with "workflow_status".

# Runs the script on standard input: run_job NUMBER NAME [NUMBERS TO WAIT FOR...]
run_job() {
  local parent
  for parent in "${@:3}"; do
    if [[ -z ${succeeded[parent]} ]]; then
      echo "$2 is skipped, because a job before it did not succeed." >&2
      return
    fi
  done
  if cat >"$script" && "$script" </dev/null; then
    succeeded[$1]=yes
  else
    workflow_status=$?
    echo "$2 failed with status $workflow_status." >&2
  fi
}
