# shellcheck shell=bash disable=SC2154
# How a job's number leads to its record from any directory. "scheduler" and cluster_name come from
# the Recorder.

# Sets "links" to the folder that has a link to each job's record, named after the job's number.
find_links() {
  [[ ! ${links-} ]] || return 0
  cluster=$(cluster_name 2>/dev/null) || true
  cluster=$scheduler-${cluster//[![:alnum:]._-]/_}
  links=${XDG_STATE_HOME:-$HOME/.local/state}/jobwright/$cluster
  [[ $links == /* ]] || links=$HOME/.local/state/jobwright/$cluster
}

# The record is a folder beside the script. The link replaces that of an older job of this number.
link_record() { # RECORD NUMBER
  find_links
  echo "$2" >"$1/number.$cluster" || return
  if [[ -d $1/first ]]; then echo "$2" >>"$1/first/parts" || return; fi
  { [[ -d $links ]] || mkdir -p "$links"; } && ln -sfn "$PWD/$1" "$links/$2"
}
