# shellcheck shell=bash disable=SC2016
# A scheduler's task gets neither the script's variables nor its directory, and arguments are there for all to see.
# So the command travels as a private script in a shared folder, which removes itself when it starts.
# The functions' own variables begin with node_, since they would hide the job's from the script.

# Finds a folder that all nodes share, and the variables of which each node has its own.
# shellcheck disable=SC2034
prepare_nodes() { # WAITS-FOR-SLOTS
  node_waits=$1 node_first=$(list_nodes | awk 'NR == 1 { print $1 }') node_post=SUBMIT_DIRECTORY
  [[ -w $node_post ]] || node_post=$HOME
  node_own=' _ BASHOPTS SHELLOPTS SHLVL PWD OLDPWD HOST HOSTNAME '
  for node_name in TMPDIR TMP {CUDA,ROCR,HIP}_VISIBLE_DEVICES GPU_DEVICE_ORDINAL ZE_AFFINITY_MASK; do
    if grep -qzxF -- "$node_name=${!node_name-}" "/proc/$$/environ"; then node_own+="$node_name "; fi
  done
}

# Prints the name of a script that runs a command once, as this shell would.
# shellcheck disable=SC2016,SC2317,SC2329
post_command() ( # COMMAND...
  set +x
  node_script=$(mktemp "$node_post/.jobwright-task.XXXXXXXX") || exit
  {
    echo 'rm -f -- "$0"'
    for node_name in $(compgen -e); do
      [[ $node_own != *" $node_name "* ]] || continue
      case $node_name in
        SCHEDULER_VARIABLES) printf '[[ ${%s+set} ]] || ' "$node_name" ;;
      esac
      printf 'export %s=%q\n' "$node_name" "${!node_name}"
    done
    for node_name in c l n s; do echo "ulimit -S$node_name $(ulimit "-S$node_name") 2>/dev/null"; done
    umask -p
    echo 'shopt -s extglob'
    declare -fx
    printf 'cd -- %q || { echo "The directory of the step is not on $HOSTNAME." >&2; exit 1; }\nexec' "$PWD"
    printf ' %q' "$@"
  } >"$node_script" || { rm -f -- "$node_script"; exit 1; }
  echo "$node_script"
)

# Runs a command on another node. Its output may go to the job's log.
# shellcheck disable=SC2317,SC2329
send_command() ( # HOST COMMAND...
  node_script=$(post_command "${@:2}") || exit
  trap 'rm -f -- "$node_script"' EXIT
  (start_task "$1" "$BASH" "$node_script" </dev/null)
)
