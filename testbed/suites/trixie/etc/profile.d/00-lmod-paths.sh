# shellcheck shell=sh
# Unless these are set, Lmod's profile starts Lua three times to find them. That is two thirds of
# the cost of a login shell, and the tests start thousands.
if [ -z "${MODULEPATH_ROOT:-}" ]; then
  export MODULEPATH_ROOT=/usr/share/modulefiles
  export MODULEPATH="${MODULEPATH:+$MODULEPATH:}/etc/lmod/modules:/usr/share/lmod/lmod/modulefiles"
  export BASH_ENV="${BASH_ENV:-/usr/share/lmod/lmod/init/bash}"
fi
