# shellcheck shell=sh disable=SC2013
# Stands in for RUN --mount. Root's secret is only linked to. Another user needs a copy, which goes with the store.

# attach [-o OWNER] PATH STORE [SECRET]: puts a cache or a secret at PATH, until detach.
attach() (
  { set +x; } 2>/dev/null
  PATH=/usr/bin:/bin:$PATH owner=''
  [ "$1" != -o ] || { owner=$2; shift 2; }
  mkdir -p "$2"
  if [ $# -eq 2 ]; then
    mkdir -p "$2/item"
  elif [ -s "/.jobwright-secrets/$3" ]; then
    rm -f "$2/item"
    if [ -z "$owner" ]; then put='ln -s'; else put='cp'; fi
    $put "/.jobwright-secrets/$3" "$2/item"
  else
    echo "jobwright: the secret $3 is missing or empty; pass --bind /ITS/PATH:/.jobwright-secrets/$3:ro" >&2
    exit 1
  fi
  if [ -e "$1" ] || [ -L "$1" ]; then mv "$1" "$2/hidden"; fi
  parent=${1%/*}
  while [ ! -d "$parent/" ]; do echo "$parent"; parent=${parent%/*}; done >"$2/made"
  mkdir -p "${1%/*}/"
  mv "$2/item" "$1"
  [ -z "$owner" ] || for path in "$1" $(cat "$2/made"); do chown "$owner" "$path"; done
)
