# shellcheck shell=bash disable=SC2154,SC2034
# What each node does with its scratch folder. It works from the job's directory.
# - An output is copied beside its destination and then renamed, so a job that is killed meanwhile
#   leaves no half of a file in place of a whole one.
# - A file that is still as it was copied in is not copied back, since another node may have changed
#   its own. Only GNU find can list such files; where there is none, there is one node.
# - cp -p would also keep the group, against a project folder's set-group-ID bit and its quota.

# Kinds: in, out, log (an output that may be missing), used (an input that may be), link, folder.
scratch_file() { # KIND PATH [DESTINATION]
  local path=${2#"$JOBWRIGHT_SCRATCH"/}
  [[ $path != ?*/ ]] || path=${path%/}
  scratch_kinds+=("$1") scratch_paths+=("$path") scratch_targets+=("${3:-$path}")
}

copy_tree() { # -L|-P FROM TO
  local keep=-p
  ! cp --version &>/dev/null || keep=--preserve=timestamps
  if [[ $1 == -L && -d $2/.jobwright ]]; then # The records of runs are no input, and hold dangling links.
    # shellcheck disable=SC2016
    mkdir -p -- "$3" && (CDPATH='' cd -- "$2" && find . -mindepth 1 -maxdepth 1 ! -name .jobwright \
      -exec sh -c 'cp -fRL "$@" "$0"' "$3" "$keep" {} +)
  elif [[ -d $2 ]]; then
    mkdir -p -- "$3" && cp -fR "$1" "$keep" -- "$2/." "$3"
  else
    mkdir -p -- "${3%/*}" && cp -f "$keep" -- "$2" "$3"
  fi
}

list_scratch() {
  find "$JOBWRIGHT_SCRATCH" -type f ! -path $'*\n*' -printf '%D:%i:%m:%s:%T@ %p\n' 2>/dev/null | LC_ALL=C sort
}

fill_scratch() {
  local i path here
  for i in "${!scratch_paths[@]}"; do
    path=${scratch_paths[i]} here=$JOBWRIGHT_SCRATCH/${scratch_paths[i]}
    case ${scratch_kinds[i]}:/$path/ in
      in://*) copy_tree -L "$path" "$JOBWRIGHT_SCRATCH/${path##*/}" ;;
      *://*) ;;
      *:*/../*) echo "$path leads out of the scratch folder." >&2; false ;;
      in:*) copy_tree -L "$path" "$here" ;;
      used:*) [[ -e $here || ! -e $path ]] || copy_tree -L "$path" "$here" ;;
      folder:*) mkdir -p -- "$here" ;;
      out:* | log:*)
        if [[ $scratch_resumes && -e ${scratch_targets[i]} ]]; then
          copy_tree -P "${scratch_targets[i]}" "$here"
        elif [[ -e $here && ! $path -ef ${scratch_targets[i]} ]]; then
          scratch_renamed[i]=1
        fi
        ;;
    esac || return
  done
  scratch_before=$(list_scratch)
  for i in "${!scratch_paths[@]}"; do
    path=${scratch_paths[i]} here=$JOBWRIGHT_SCRATCH/${scratch_paths[i]}
    [[ ${scratch_kinds[i]} == link && $path != /* && -e $path && ! -e $here ]] || continue
    mkdir -p -- "${here%/*}" && ln -s -- "$PWD/$path" "$here" || return
    scratch_links+=("$here")
  done
}

# Adds the outputs that this node has to scratch_found.
find_outputs() {
  local i
  for i in "${!scratch_paths[@]}"; do
    [[ ! -e $JOBWRIGHT_SCRATCH/${scratch_paths[i]} ]] || scratch_found[i]=1
  done
}

drop_unchanged() {
  [[ -z ${scratch_links[*]-} ]] || rm -f -- "${scratch_links[@]}" || return
  list_scratch | LC_ALL=C comm -12 - <(printf '%s\n' "$scratch_before") | LC_ALL=C cut -d ' ' -f 2- |
    LC_ALL=C tr '\n' '\0' | xargs -0 rm -f -- 2>/dev/null || true
}

send_output() { # INDEX FROM
  local to=${scratch_targets[$1]} beside
  [[ -e $2 && ! $2 -ef $to ]] || return 0
  [[ $to == /* ]] || to=$PWD/$to
  if [[ -d $2 ]]; then beside=$to; else beside=${to%/*}/; fi
  mkdir -p -- "$beside" && beside=$(mktemp -d "$beside/.jobwright-XXXXXX") || return
  if copy_tree -P "$2" "$beside/copy"; then scratch_sent[$1]=$beside; else remove_tree "$beside"; false; fi
}

send_outputs() {
  local i status=0
  for i in "${!scratch_paths[@]}"; do
    [[ ${scratch_kinds[i]} == out || ${scratch_kinds[i]} == log ]] || continue
    send_output "$i" "$JOBWRIGHT_SCRATCH/${scratch_paths[i]}" || status=1
  done
  return "$status"
}

merge_tree() { # FROM TO
  local inner
  if [[ ! -d $1 ]]; then
    [[ ! -d $2 ]] && mv -f -- "$1" "$2"
    return
  fi
  chmod u+rwx "$1" && mkdir -p -- "$2" || return
  for inner in "$1"/* "$1"/.[!.]* "$1"/..?*; do
    [[ ! -d $inner || -L $inner ]] || merge_tree "$inner" "$2/${inner##*/}" || return
  done
  # shellcheck disable=SC2016
  find "$1" -mindepth 1 -maxdepth 1 ! -type d -exec sh -c 'mv -f -- "$@" "$0/"' "$2" {} +
}

place_outputs() {
  local i status=0
  set +f
  for i in "${!scratch_sent[@]}"; do
    merge_tree "${scratch_sent[i]}/copy" "${scratch_targets[i]}" ||
      { echo "Cannot write ${scratch_targets[i]}." >&2; status=1; }
    remove_tree "${scratch_sent[i]}"
  done
  scratch_sent=()
  return "$status"
}

remove_tree() { # FOLDER
  rm -rf -- "$1" 2>/dev/null || { chmod -R u+rwX "$1"; rm -rf -- "$1"; }
}

close_scratch() { # STATUS
  (($1 == 0)) || { echo "Not all outputs are back, so $JOBWRIGHT_SCRATCH stays on $HOSTNAME." >&2; return 1; }
  remove_tree "$JOBWRIGHT_SCRATCH" || echo "Cannot remove all of $JOBWRIGHT_SCRATCH on $HOSTNAME." >&2
}
