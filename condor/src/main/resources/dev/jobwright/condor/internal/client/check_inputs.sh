# shellcheck shell=bash disable=SC2034
# Usage: check_inputs LEVEL MUST_EXIST DIRECTORY [FIELD PATH]...
# Names the inputs that HTCondor could not move, which it would find out only once the job has a
# node. If the level is "error", it then sets "input_error".

check_inputs() {
  local level=$1 must_exist=$2 directory=$3 field path top link
  [[ $directory == /* ]] || directory=./$directory
  shift 3
  while (($# > 0)); do
    field=$1 path=$2
    shift 2
    # Only a relative path keeps its folders.
    if [[ $path == /* ]]; then top=${path%/*}; else top=$directory path=$directory/$path; fi
    if [[ -e $path ]]; then
      find_folder_link "$top" "$path"
      [[ $link ]] || continue
      echo "input $level: $field: HTCondor cannot move ${link#"$directory"/}, which is a link to a folder;" \
        'put the folder itself there, or set condor.transfer to never' >&2
    else
      [[ $must_exist == true ]] || continue
      echo "input $level: $field: ${path#"$directory"/} does not exist; put it there, or correct the path" >&2
    fi
    [[ $level != error ]] || input_error=1
  done
}

# Sets "link" to a link to a folder that the path is, holds, or leads through below the directory.
find_folder_link() { # DIRECTORY PATH
  link=$2
  while [[ $link == "$1"/*/* ]]; do
    link=${link%/*}
    [[ ! -L $link ]] || return 0
  done
  link=''
  [[ ! -d $2 ]] || link=$(find "$2" -type l -xtype d -print -quit)
}
