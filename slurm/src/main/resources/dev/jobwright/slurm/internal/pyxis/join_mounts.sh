# shellcheck shell=bash
# Slurm sends the nodes only one --container-mounts, and Enroot mounts in order, so a directory has
# to come before what lies in it. Pyxis splits at commas and colons, and hands a path to a shell.

# Turns the mounts that bind_path has collected into the one option of Pyxis.
# shellcheck disable=SC2016
join_mounts() { # [--container-mounts=MORE]...
  local option by_length=() all IFS=''
  local form='^--mount=type=bind,"source=([^,:"$`]*)","target=([^,:"$`]*)"(,readonly)?$'
  for option in ${container_options[@]+"${container_options[@]}"}; do
    [[ $option =~ $form ]] ||
      { echo "Pyxis cannot mount a path with any of , : \" \$ \` in it: ${option#*,}" >&2; exit 1; }
    by_length[${#BASH_REMATCH[2]}]+=,${BASH_REMATCH[1]}:${BASH_REMATCH[2]}${BASH_REMATCH[3]:+:ro}
  done
  all=${by_length[*]-}
  for option; do all+=,${option#*=}; done
  container_options=(${all:+"--container-mounts=${all#,}"})
}
