# shellcheck shell=bash

# Mounts $1 as $2, unless something is mounted there. The engine reads the option as CSV.
bind_path() {
  local source=$1 target=${2%/} q='"'
  [[ $source == /* ]] || source=$PWD/$source
  source=${q}source=${source//$q/$q$q}$q target=${q}target=${target//$q/$q$q}$q
  [[ $2 == / || ${container_options[*]} == *",$target"* ]] ||
    container_options+=("--mount=type=bind,$source,$target${3:+,readonly}")
}
