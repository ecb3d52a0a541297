# shellcheck shell=bash
# For the paths that a job names on the node. A file's whole directory is mounted, since a file that
# is a mount point cannot be replaced or removed. A system directory would hide the image's own.
# Below a mount, a link is a link in the container too, so its target is shared in turn.
# shellcheck disable=SC2154 # bind_path fills container_options; own_mounts has the native options.

# Makes a path work in the container. An "input" directory may hold links; an "output" is yet to be made.
share_path() { # PATH [input|output]
  local path=${1%/} kind=${2-} mount top link target q='"' own=${own_mounts:+${own_mounts//\/[:,]/:}}
  local system='^(/usr(/local)?)?(/(s?bin|dev(/shm)?|etc|home|lib(64)?(/.*)?|opt|proc|run|share|sys|var(/lib)?)?)?$'
  [[ -e $1 || $kind == output ]] || return 0
  [[ $1 == /* ]] || path=$PWD/$path
  mount=$path
  [[ $kind != output ]] || mount=${mount%/*}
  until [[ -d $mount/ ]]; do mount=${mount%/*}; done
  mount=$(cd "$mount/" 2>/dev/null && pwd) || return 0
  if [[ $mount =~ $system ]]; then [[ -f $path ]] && mount=$path || return 0; fi
  top=$mount
  until [[ -z $top || ${container_options[*]} == *",${q}target=${top//$q/$q$q}$q"* || ,$own == *[:=,]"$top"[:,]* ]]; do
    top=${top%/*}
  done
  [[ $top ]] || { bind_path "$mount" "$mount"; top=$mount; }
  link=$path
  while [[ $link == "$top"/* || $link == "$PWD"/* ]]; do
    if [[ -L $link && -e $link ]]; then
      target=$(readlink -- "$link")
      [[ $target == /* ]] || target=${link%/*}/$target
      share_path "$target${path#"$link"}" "$kind"
    fi
    link=${link%/*}
  done
  [[ $kind != input ]] || for link in "$path"/*; do [[ ! -L $link ]] || share_path "$link"; done
}
