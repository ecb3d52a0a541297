# shellcheck shell=bash
# What the client does with the folder of staged jars. JarStore adds the call.

# Prints the folder's absolute path, then each name of the input that is absent, each before a NUL.
# Those that are there are touched, so that a clean-up spares them until a run names them.
find_jars() { # FOLDER [touch]
  local name present=() directory
  directory=$(pwd -P && echo .) || exit
  directory=${directory%$'\n'.}
  printf '%s\0' "${directory%/}/$1"
  while IFS= read -r -d '' name; do present+=("$1/$name"); done
  [[ -z $2 ]] || touch -c -- "${present[@]}" 2>/dev/null
  for name in "${present[@]}"; do
    [[ -s $name ]] || printf '%s\0' "${name##*/}"
  done
}

# Renaming is atomic, and whoever else stages a name writes the same bytes. A jar that is there is
# left alone, since a JVM on another node would lose a file that it has open if it were replaced.
accept_jars() { # INCOMING FOLDER
  local jar
  for jar in "$1"/*.jar; do
    [[ -s $2/${jar##*/} ]] || ln -- "$jar" "$2/" 2>/dev/null || [[ -s $2/${jar##*/} ]] || mv -f -- "$jar" "$2/" || exit
  done
  rm -rf -- "$1"
}
