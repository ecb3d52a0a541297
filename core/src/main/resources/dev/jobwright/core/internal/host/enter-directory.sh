# shellcheck shell=bash
# The directory may not exist before the first submission. Exchange fills in its path.

if [[ -d DIRECTORY ]]; then cd -- DIRECTORY || exit; fi
