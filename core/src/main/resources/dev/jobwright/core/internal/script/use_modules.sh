# shellcheck shell=sh
# The test for the real tool is that of load_modules. Lmod also takes several folders joined by colons.

# "module use" accepts a missing folder, and modules of the same names would then come from another.
use_modules() { # DIRECTORY
  find_module
  if [ "${MODULESHOME:+$(command -v module)}" = module ] && [ ! -d "${1%%:*}" ]; then
    echo "There is no folder of modules $1." >&2
    exit 1
  fi
  module use "$1" || exit
}
