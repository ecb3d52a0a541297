# shellcheck shell=bash
# The first half of unpack_variables.sh. It writes as octal escapes what separates the pairs, what
# printf reads, and what an engine would drop or hand to a shell.

# Adds variables to $packed_variables. A name alone stands for its value here, which is not traced.
pack_variables() { # NAME[=VALUE]...
  case $- in *x*) set +x; pack_variables "$@"; set -x; return ;; esac
  local _pair _char _escape
  for _pair; do
    [[ $_pair == *=* ]] || _pair+="=${!_pair?}"
    for _char in \\ % \$ \` \" \' ' ' $'\t' $'\r' $'\n'; do
      printf -v _escape '\\%03o' "'$_char"
      _pair=${_pair//"$_char"/"$_escape"}
    done
    packed_variables+="$_pair "
  done
}
