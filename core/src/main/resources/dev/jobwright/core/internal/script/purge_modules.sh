# shellcheck shell=sh
# The second purge only collects the messages. An empty line is not about a sticky module either.

# Environment Modules counts a sticky module, which is meant to stay, as an error.
purge_modules() {
  find_module
  module purge && return
  purge_errors=$(module purge 2>&1 | grep ERROR) || true
  if printf '%s\n' "$purge_errors" | grep -qv sticky; then exit 1; fi
}
