# shellcheck shell=bash disable=SC2034
# The directory may not exist before the first submission. Exchange fills in its path.

if [[ -d DIRECTORY ]]; then cd -- DIRECTORY || exit; else directory_is_missing=yes; fi
