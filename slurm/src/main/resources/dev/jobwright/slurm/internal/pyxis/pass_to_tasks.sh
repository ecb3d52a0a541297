# shellcheck shell=bash
# Slurm sets some variables anew for each task, so the script's values of those must not win.
# shellcheck disable=SC2154 # pack_variables sets it.

# Has the container's sh set these variables, whatever the image sets. Their values are not traced.
pass_to_tasks() { # NAME=VALUE|NAME|PREFIX*...
  case $- in *x*) set +x; pass_to_tasks "$@"; set -x; return ;; esac
  local _word _name _of_task='^(SLURMD?|PMIX?)_|^(CUDA|ROCR)_VISIBLE_DEVICES$|^(E?UID|IFS|OPTIND|PS1|PWD)$'
  for _word; do
    [[ $_word != *=* ]] || { pack_variables "$_word"; continue; }
    for _name in $(compgen -e -- "${_word%\*}"); do
      [[ ($_word != *\* && $_name != "$_word") || $_name =~ $_of_task ]] || pack_variables "$_name"
    done
  done
  export JOBWRIGHT_VARIABLES=" ${packed_variables-}"
}
