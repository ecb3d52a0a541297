# shellcheck shell=bash
# For a step with its own working directory, which may still use files in the job's directory.
# shellcheck disable=SC2154 # bind_path fills container_options.

# Mounts $1, unless it or a folder above it is mounted read-only under its own name.
bind_job_folder() {
  local folder=$1 name q='"'
  while [[ $folder == /?* ]]; do
    name=${folder//$q/$q$q}
    [[ ${container_options[*]//\/$q/$q} != *"source=$name$q,${q}target=$name$q,readonly"* ]] || return 0
    folder=${folder%/*}
  done
  bind_path "$1" "$1"
}
