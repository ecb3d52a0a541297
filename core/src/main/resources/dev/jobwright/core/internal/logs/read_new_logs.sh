# shellcheck shell=bash disable=SC2154
# Reads what logs have gained. The scheduler's code defines job_state and print_node_log: see
# JobControl. A log that has not changed costs no process. Every line of ours begins with the mark.

# Prints a checksum of the job's state, or "none". Unless that is as expected, it reads no log.
read_new_logs() { # MARK EXPECTED|any BYTES LOGS NODE_BYTES
  mark=$1
  local state sum=none
  if [[ $2 != any ]]; then
    if state=$(job_state </dev/null 2>/dev/null) && [[ $state ]]; then
      sum=$(sort <<<"$state" | cksum) && sum=${sum//[!0-9]/-} || return
    fi
    echo "$mark state $sum"
    [[ $sum != none && $sum == "$2" ]] || { cat >/dev/null; return; }
  fi
  local LC_ALL=C
  take_logs "$5" && find_changes && print_changes "$3" "$4" && echo "$mark end"
}

# The input has three fields for each log: its path; its name if it is on a node; and the numbers
# OFFSET HEAD FROM STAMP STARTED DOUBT. Sets "path" and "numbers" for those that can be read.
take_logs() { # NODE_BYTES
  local log name words at=-1 copies='' fetching=()
  path=() numbers=()
  while IFS= read -r -d '' log && IFS= read -r -d '' name && IFS= read -r -d '' words; do
    ((++at))
    numbers[at]=$words
    if [[ $name ]]; then
      if [[ -z $copies ]]; then
        copies=$(mktemp -d) || return
        # shellcheck disable=SC2064
        trap "rm -rf -- $(printf %q "$copies")" EXIT
      fi
      print_node_log "$name" "$1" </dev/null >"$copies/$at" 2>/dev/null &
      fetching[at]=$!
    elif [[ ! -e $log ]]; then echo "$mark $at missing"
    elif [[ ! -f $log ]]; then continue # Such as /dev/null.
    # Opening it also makes a network file system ask for its size.
    elif { true <"$log"; } 2>/dev/null; then path[at]=$log
    else echo "$mark $at unreadable"
    fi
  done
  # A copy that is not the whole log is of no use. The log then comes when its job ends.
  for at in "${!fetching[@]}"; do
    if wait "${fetching[at]}" && (($(wc -c <"$copies/$at") < $1)); then path[at]=$copies/$at; fi
  done
}

# Sets "size" and "stamp" for the logs that have changed.
find_changes() {
  local all=("${!path[@]}") paths=("${path[@]}") form=(-c '%s %i %.9Y') first i=0 at now lines
  local bytes inode time offset old started doubt new
  size=() stamp=()
  [[ $OSTYPE != darwin* && $OSTYPE != *bsd* ]] || form=(-f '%z %i %Fm')
  now=$(date +%s) || return
  for ((first = 0; first < ${#all[@]}; first += 100)); do
    lines=$(LC_ALL=C stat -L "${form[@]}" -- "${paths[@]:first:100}") || return
    while read -r bytes inode time; do
      at=${all[i++]}
      read -r offset _ _ old started doubt <<<"${numbers[at]}"
      # It is an earlier job's, unless the clocks differ. That is assumed once the doubt has passed.
      ((${time%.*} >= started || now >= started + doubt)) || continue
      new=$((((${time%.*} * 31 + 10#${time#*.}) * 31 + bytes * 8191 + inode % 1000003) % 2147483647 + 1))
      ((new == old || bytes + offset == 0)) || size[at]=$bytes stamp[at]=$new
    done <<<"$lines"
  done
}

# Shares the bytes among the first so many logs. A line after each tells its size and stamp.
print_changes() { # BYTES LOGS
  local left=$1 turns=$((${#size[@]} < $2 ? ${#size[@]} : $2)) at offset head from new
  for at in "${!size[@]}"; do
    ((turns > 0)) || { echo "$mark $at later"; break; }
    read -r offset head from _ <<<"${numbers[at]}"
    new=$((size[at] - offset < left / turns ? size[at] - offset : left / turns))
    if ((new >= 0)); then
      print_range "$head" "$from" $((offset - from + new)) <"${path[at]}" || return
      ((left -= new))
    fi
    echo "$mark $at read ${size[at]} ${stamp[at]}"
    ((turns--))
  done
  return 0
}

# All is read from one open file, which dd moves on in.
print_range() { # HEAD FROM BYTES
  if (($1 > 0)); then
    dd "bs=$1" count=1 2>/dev/null && dd bs=1 skip=$(($2 - $1)) count=0 2>/dev/null || return
  fi
  (($3 == 0)) || head -c "$3"
}
