# shellcheck shell=sh
# Of two members with one name, Apptainer takes the later.

# Adds a label, given as JSON, that Apptainer would cut or trim.
add_label() (
  { set +x; } 2>/dev/null
  file=${SINGULARITY_ROOTFS-}/.singularity.d/labels.json
  known=$(command -p cat "$file" 2>/dev/null) || :
  case $known in *\"*) known="${known%?}," ;; *) known='{' ;; esac
  printf '%s%s}' "$known" "$1" >"$file"
)
