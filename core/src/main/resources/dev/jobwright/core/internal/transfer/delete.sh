# shellcheck shell=bash disable=SC2154
# Removes a path. Prints a line now and then, so that a large folder does not run into the timeout.

delete() {
  local path
  locate "$1" || return 0
  if [[ -d $path && ! -L $path ]]; then
    ! holds "$HOME" || refuse "$path is or holds the home directory"
    [[ ${directory_is_missing-} ]] || ! holds . || refuse "$path is or holds the host's directory"
  fi
  rm -rfv -- "$path" | {
    while read -r _; do
      ((SECONDS == ${last:-0})) || echo
      last=$SECONDS
    done
  } || exit 3
}

holds() {
  local folder=$1
  while [[ -d $folder && ! $folder -ef $path ]]; do
    [[ ! $folder -ef $folder/.. ]] || return 1
    folder+=/..
  done
  [[ -d $folder ]]
}
