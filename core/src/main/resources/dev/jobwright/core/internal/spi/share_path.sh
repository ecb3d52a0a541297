# shellcheck shell=bash
# For the paths that a job names on the node. A file's whole directory is mounted, since a file that
# is a mount point cannot be replaced or removed. A system directory would hide the image's own.
# shellcheck disable=SC2154 # bind_path fills container_options.

# Makes the path $1, and what it links to, work in the container. With $2, the job is yet to write it.
share_path() {
  local path directory q='"'
  local system='^(/usr|/usr/local|/var)?(/(s?bin|dev|dev/shm|etc|home|lib(64)?(/.*)?|opt|proc|run|share|sys)?)?$'
  [[ -e $1 || ${2-} ]] || return 0
  for path in "$1" "$(readlink -f -- "$1")"; do
    [[ $path == /* ]] || continue
    directory=${path%/}
    [[ -z ${2-} ]] || directory=${directory%/*}
    until [[ -d $directory/ ]]; do directory=${directory%/*}; done
    directory=$(cd "$directory/" 2>/dev/null && pwd) || continue
    [[ $directory =~ $system ]] || path=$directory
    [[ $path == "$directory" && ! $path =~ $system || -f $path ]] || continue
    directory=$path
    while [[ $directory && ${container_options[*]} != *",${q}target=${directory//$q/$q$q}$q"* ]]; do
      directory=${directory%/*}
    done
    [[ $directory ]] || bind_path "$path" "$path"
  done
}
