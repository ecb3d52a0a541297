# shellcheck shell=bash
# Runs before Grid Engine's commands, whose dates name no zone and whose messages are translated.

export TZ=UTC LC_ALL=C SGE_SINGLE_LINE=1
me=$(id -un) || exit

# The options overrule a user's .sge_qstat.
list_jobs() { # STATES [OWNERS]
  qstat -xml -s "$1" -u "${2:-$me}"
}

# One connection serves a whole status. It prints three documents, of which the last two may be
# empty: the unfinished jobs, those that the user holds, and the details of the jobs on its input
# that the first one lacks, or that wait: of those the first 20, since details are large. With the
# operator's and the system's holds added to "hu", qstat would also list
# the jobs that only wait for others.
survey_jobs() { # OWNERS
  local listing wanted missing
  listing=$(list_jobs prs "$1") || return
  printf '%s\n\0' "$listing"
  if [[ $listing == *'<state>h'* ]]; then list_jobs hu "$1" || return; fi
  printf '\0'
  wanted=$(tr '\0' '\n')
  missing=$(
    grep -vxFf <(sed -n 's|.*<JB_job_number>\(.*\)</JB.*|\1|p' <<<"$listing") <<<"$wanted"
    awk -F '[<>]' '$2 == "JB_job_number" { job = $3 } $2 == "state" && $3 ~ /^(qw|Rq)$/ { print job }' <<<"$listing" |
      grep -xFf - <(echo "$wanted") | head -n 20
  )
  # shellcheck disable=SC2016 # the inner shell expands it
  [[ ! $missing ]] || xargs -n 1000 sh -c 'IFS=,; qstat -xml -j "$*" && printf "\0"' sh <<<"$missing"
}
