# shellcheck shell=sh
# Reads =VALUE. The = keeps a value from beginning a section or ending the here-document.

# build_arg NAME [OLD-DEFAULT]: sets NAME for the build's steps only.
build_arg() {
  IFS= read -r jobwright_value
  [ "$jobwright_value" = "=${2-(default)}" ] || export "$1$jobwright_value"
}
