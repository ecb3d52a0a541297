# shellcheck shell=sh
# Apptainer's own shell reads the file, and would keep the backslash of '\''.

# Gives containers these variables, with the values that they have now.
keep_variables() (
  { set +x; } 2>/dev/null
  for jobwright_name; do
    eval "jobwright_value=\$$jobwright_name"
    printf "export %s='" "$jobwright_name"
    printf '%s' "${jobwright_value-}" | command -p sed "s/'/'\"'\"'/g"
    echo "'"
  done >>"$SINGULARITY_ENVIRONMENT"
)
