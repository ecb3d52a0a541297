# shellcheck shell=sh
# Undoes attach.sh.

detach() (
  { set +x; } 2>/dev/null
  PATH=/usr/bin:/bin:$PATH
  if [ -e "$1" ] || [ -L "$1" ]; then mv "$1" "$2/item"; fi
  if [ -e "$2/hidden" ] || [ -L "$2/hidden" ]; then mv "$2/hidden" "$1"; fi
  while read -r made; do rmdir "$made" 2>/dev/null || :; done <"$2/made"
)
