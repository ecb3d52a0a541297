# shellcheck shell=sh
# Runs one node's torchrun, in the container if there is one. Left to itself, torchrun dies of a
# warning signal, exits with 1 whatever a worker's status was, and rewrites "$$" in arguments. So it
# starts torchrun-worker.py, which shares a private folder with this script:
# - command:  the program's words, each ended by NUL
# - warned:   a line for each warning signal
# - stopping: torchrun is ending its workers. A second SIGTERM would keep it from waiting for them.
# - failed, saved: the status of the first worker that failed, or that stopped in order to continue
# Slurm signals only a task's first process under proctrack/cgroup, and every process otherwise.

# Arguments: SETTING=VALUE... TORCHRUN-OPTION... -- PROGRAM...
command -v torchrun >/dev/null || {
  echo 'torchrun is not on the PATH. Activate PyTorch in "setup", or use an image that has it.' >&2
  exit 127
}
folder=$(mktemp -d "${TMPDIR:-/tmp}/jobwright-torchrun.XXXXXX") || exit
trap 'rm -rf "$folder"' EXIT
part=settings workers=1 cpus=1 peer='' signal='' target='' continue_on='' libraries=''
for word; do
  shift
  case $part:$word in
    program:*) printf '%s\000' "$word" >>"$folder/command" ;;
    *:--) part=program ;;
    settings:workers=*) workers=${word#*=} ;;
    settings:cpus=*) cpus=${word#*=} ;;
    settings:threads=*) libraries=${word#*=} ;;
    # HTCondor sets the slot's CPUs. Any other number is somebody's choice.
    settings:default-threads=*) [ "${OMP_NUM_THREADS:-$cpus}" != "$cpus" ] || libraries=${word#*=} ;;
    settings:peer=*) peer=${word#*=} ;;
    settings:signal=*) signal=${word#*=} ;;
    settings:signal-to=*) target=${word#*=} ;;
    settings:continue-on=*) continue_on=${word#*=} ;;
    *) part=options; set -- "$@" "$word" ;;
  esac
done
cat >"$folder/worker.py" <<'END_OF_WORKER'
WORKER_CODE
END_OF_WORKER
for library in $libraries; do export "${library}_NUM_THREADS=$((cpus > workers ? cpus / workers : 1))"; done
export PYTHONUNBUFFERED="${PYTHONUNBUFFERED-1}"
case $signal in
  TERM | INT | HUP) # A recent torchrun can be told to leave these alone.
    PET_SIGNALS_TO_HANDLE=$(echo SIGTERM,SIGINT,SIGHUP,SIGQUIT | sed "s/SIG$signal,//")
    export PET_SIGNALS_TO_HANDLE ;;
esac
[ -z "$signal" ] || trap '' "$signal"
exec 3<&0
torchrun --nproc-per-node="$workers" "$@" \
  "$folder/worker.py" "$peer" "$signal" "$target" "$continue_on" <&3 3<&- &
agent=$!
trap 'trapped=1; trap "" TERM INT HUP; sleep 1; [ -e "$folder/stopping" ] || kill "$agent" 2>/dev/null' TERM INT HUP
[ -z "$signal" ] || trap 'trapped=1; echo >>"$folder/warned"' "$signal"
while trapped=; wait "$agent"; status=$?; [ -n "$trapped" ] && [ "$status" -gt 128 ]; do :; done
[ ! -s "$folder/saved" ] || status=$(head -n 1 "$folder/saved")
[ ! -s "$folder/failed" ] || status=$(head -n 1 "$folder/failed")
exit "$status"
