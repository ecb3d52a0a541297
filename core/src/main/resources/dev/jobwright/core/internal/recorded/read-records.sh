# shellcheck shell=bash disable=SC2154
# What a client does with the records of jobs. It follows links.sh. JobRecords adds the call.

# Sets "record". Without a link, the runs of this directory are searched, once.
find_record() { # NUMBER
  local file number
  find_links
  record=$links/$1
  if [[ ! -d $record ]]; then
    if [[ ! ${searched-} ]]; then
      searched=1 nearby=()
      for file in .jobwright/*/*.record/"number.$cluster"; do
        if ! { [[ -f $file ]] && read -r number <"$file" && [[ $number =~ ^[0-9]+$ ]]; }; then continue; fi
        [[ ${nearby[number]-} && ${nearby[number]}/job -nt $file ]] || nearby[number]=$PWD/${file%/*}
      done
    fi
    record=${nearby[$1]-}
  fi
  [[ $record && -d $record ]]
}

# Prints each line of a record's files after the file's name, and then a heading. The input has the
# kind of reading, and then the numbers.
print_records() (
  set -o pipefail
  # One awk reads all files. A program for each record would take a minute for 10,000 jobs.
  list_record_files | LC_ALL=C awk '
    /^\// { folder = $0; gsub(/%0A/, "\n", folder); gsub(/%25/, "%", folder); next }
    !/^\.\// { print; next }
    {
      file = folder "/" $0
      name = $0 == "./first/parts" ? "./parts" : $0
      while ((more = (getline line <file)) > 0) print name ":" line
      if (more < 0 && name == "./parts") exit 2
      close(file)
    }'
)

# For each record, prints its folder, the names of its files and its heading.
list_record_files() {
  local reading number path file start=$PWD looks=()
  IFS= read -r -d '' reading || exit
  while IFS= read -r -d '' number; do
    find_record "$number" || continue
    cd -P -- "$record" || exit
    # Changing a folder makes a network file system drop what it has cached of it.
    if [[ $reading != PLAIN ]] && { true >"look.$$"; } 2>/dev/null; then looks+=("$PWD/look.$$"); fi
    path=${PWD//%/%25}
    path=${path//$'\n'/%0A}
    echo "$path"
    for file in ./job ./cancelled ./task.* ./first/parts; do
      [[ ! -f $file || ($file == *.logs && $reading != WITH_LOGS) ]] || echo "$file"
    done
    echo "record $number $path"
    cd -- "$start" || exit
  done
  ((${#looks[@]} == 0)) || printf '%s\0' "${looks[@]}" | xargs -0 rm -f
  echo 'done'
}

# Prints what changes whenever a task starts or ends.
records_state() { # NUMBER...
  local number
  for number; do
    echo "$number"
    if find_record "$number"; then find "$record/" -type f -name 'task.*' -exec wc -c {} + || return; fi
  done
}

# For these two, the input has two fields for each record: its path, and a line for each task.
note_cancelled() {
  local record keys
  while IFS= read -r -d '' record && IFS= read -r -d '' keys; do echo "$keys" >>"$record/cancelled" || exit; done
}

forget_cancelled() {
  local record keys
  while IFS= read -r -d '' record && IFS= read -r -d '' keys; do
    grep -vxFf <(echo "$keys") "$record/cancelled" >"$record/cancelled.$$"
    (($? < 2)) && mv -f "$record/cancelled.$$" "$record/cancelled" || exit
  done
}

note_failure() {
  local record key reason
  IFS= read -r -d '' record && IFS= read -r -d '' key && IFS= read -r -d '' reason || exit
  printf 'failure %s\n' "$reason" >>"$record/task.$key"
}

print_started() {
  local script
  IFS= read -r -d '' script
  find "$script.record/" -name 'task.*' -exec sed -n 's/^number //p' {} + 2>/dev/null | head -n 1
}

link_found() {
  local script number
  IFS= read -r -d '' script && IFS= read -r -d '' number || exit
  link_record "$script.record" "$number" || [[ -s $script.record/number.$cluster ]]
}

unlink_records() {
  local number
  find_links
  while IFS= read -r -d '' number; do
    [[ ! -L $links/$number || -e $links/$number ]] || rm -f "$links/$number"
  done
}

# See JobControl. The scheduler's code defines queue_state, and the client sets "followed".
job_state() {
  queue_state && records_state "${followed[@]}"
}
