# shellcheck shell=sh
# The other helpers for modules call this first.

# A job that inherits no environment has no "module" until a profile script defines it.
find_module() {
  # shellcheck source=/dev/null
  command -v module >/dev/null || for init in /etc/profile.d/*mod*.sh; do . "$init" || true; done
}
