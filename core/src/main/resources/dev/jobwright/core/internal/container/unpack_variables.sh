# shellcheck shell=sh
# The script is printed, since it runs in an image. It finds what pack_variables.sh wrote in a
# variable, or else in a pipe. The x keeps a value's last line breaks.

# Prints a script that exports the packed variables, and runs its arguments.
# shellcheck disable=SC2016
unpack_variables() {
  echo 'set +x -f; [ "$JOBWRIGHT_VARIABLES" ] || read -r JOBWRIGHT_VARIABLES </.jobwright-secrets || exit
    for _pair in $JOBWRIGHT_VARIABLES; do _pair=$(printf "${_pair}x"); export "${_pair%x}"; done
    unset JOBWRIGHT_VARIABLES; set +f; exec "$@"'
}
