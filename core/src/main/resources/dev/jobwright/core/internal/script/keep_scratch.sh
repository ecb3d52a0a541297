# shellcheck shell=bash disable=SC2154,SC2034
# The other nodes' part: see scratch_file.sh. A scheduler starts no task in a job that is being ended,
# so a keeper runs on each node from the start. It reads one order, and answers in lines.

# A node that has the folder already is the first, or shares its disk with one that has a keeper.
# shellcheck disable=SC2317,SC2329
keep_scratch() {
  local order='' own='' answer=ok status=0 i
  trap : HUP INT TERM
  trap '' QUIT USR1 USR2 PIPE
  if mkdir -p -- "${JOBWRIGHT_SCRATCH%/*}/" && mkdir -m 700 -- "$JOBWRIGHT_SCRATCH" 2>/dev/null; then
    if cd -- "$scratch_origin" && fill_scratch; then own=1; else remove_tree "$JOBWRIGHT_SCRATCH"; answer=failed; fi
  elif [[ ! -O $JOBWRIGHT_SCRATCH || -L $JOBWRIGHT_SCRATCH ]]; then
    echo "Cannot make the scratch folder on $HOSTNAME." >&2
    answer=failed
  fi
  trap '' HUP INT TERM ${job_signal:+"$job_signal"}
  echo "scratch:$answer"
  read -r order
  if [[ $own && $order != discard ]]; then
    find_outputs
    for i in "${!scratch_found[@]}"; do echo "scratch:found $i"; done
    drop_unchanged && send_outputs || status=1
    list_sent
    place_outputs || status=1
  fi
  if [[ -z $own ]] || close_scratch "$status"; then echo scratch:ok; else echo scratch:failed; fi
}

list_sent() {
  local i
  for i in "${!scratch_sent[@]}"; do
    find "${scratch_sent[i]}/copy" ! -type d ! -path $'*\n*' -printf "scratch:sent $i %P\n"
  done
}

report_overlaps() {
  local i inner
  { printf '%s\n' "${keeper_sent[@]}"; list_sent; } | LC_ALL=C sort | LC_ALL=C uniq -d | sed -n 1,10p |
    while read -r _ i inner; do
      echo "Several nodes have written ${scratch_targets[i]}${inner:+/$inner}, and only one's is kept." >&2
    done
}

# Runs a command that starts its last arguments once on each of so many nodes.
start_keepers() { # NODES COMMAND...
  local pipe=$JOBWRIGHT_SCRATCH/.orders code orders answers
  [[ $1 -gt 0 ]] && mkfifo "$pipe" || return
  code=$(declare -p JOBWRIGHT_SCRATCH job_signal scratch_{origin,kinds,paths,targets,resumes}
    declare -f keep_scratch copy_tree list_scratch fill_scratch find_outputs drop_unchanged send_output{,s} \
      list_sent merge_tree place_outputs remove_tree close_scratch)
  exec {answers}< <("${@:2}" "$BASH" -c "$code; keep_scratch" <"$pipe")
  exec {orders}>"$pipe"
  rm -- "$pipe"
  keeper_counts+=("$1") keeper_orders+=("$orders") keeper_answers+=("$answers")
}

tell_keepers() { # ORDER
  local orders
  for orders in "${keeper_orders[@]}"; do (echo "$1" >&"$orders") 2>/dev/null; done
}

# Succeeds if every node answers "ok". With "last", it also waits until the keepers have gone.
await_keepers() { # first|last
  local k line left status=0
  for k in "${!keeper_counts[@]}"; do
    left=${keeper_counts[k]}
    while [[ $1 == last || $left -gt 0 ]]; do
      read -r -u "${keeper_answers[k]}" line || { (($? > 128)) && continue; break; }
      case $line in
        *scratch:sent*) keeper_sent+=("scratch:sent${line#*scratch:sent}") ;;
        *scratch:ok) left=$((left - 1)) ;;
        *scratch:failed) left=$((left - 1)) status=1 ;;
        *scratch:found*) scratch_found[${line##* }]=1 ;;
      esac
    done
    ((left <= 0)) || { echo "$left of the job's nodes did not report on $JOBWRIGHT_SCRATCH." >&2; status=1; }
  done
  return "$status"
}
