# shellcheck shell=sh
# Set-up and shell steps are written for bash, but a small image has only sh. So the wrapper starts
# under sh, and starts again under bash if the image has it.

if [ -z "$JOBWRIGHT_BASH" ] && command -v bash >/dev/null; then
  JOBWRIGHT_BASH=1 exec bash "$0"
fi
unset JOBWRIGHT_BASH
# shellcheck disable=SC3040
if (set -o pipefail) 2>/dev/null; then set -o pipefail; fi
