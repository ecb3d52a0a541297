# shellcheck shell=bash
# Runs before Grid Engine's commands, whose dates name no zone and whose messages are translated.

export TZ=UTC LC_ALL=C SGE_SINGLE_LINE=1
me=$(id -un) || exit

# The options overrule a user's .sge_qstat.
list_jobs() { # STATES [OWNERS]
  qstat -xml -s "$1" -u "${2:-$me}"
}

job_numbers() {
  sed -n 's|.*<JB_job_number>\(.*\)</JB.*|\1|p'
}

# Passes on a list without the jobs of other users.
own_rows() {
  owner="<JB_owner>$me</JB_owner>" awk '
    /<job_list[ >]/ { in_row = 1; row = "" }
    !in_row { print; next }
    { row = row $0 "\n" }
    /<\/job_list>/ { in_row = 0; if (index(row, ENVIRON["owner"])) printf "%s", row }'
}

# One connection serves a whole status. It prints three documents, of which the last two may be
# empty: the unfinished jobs, those that the user holds, and the details of the jobs on its input
# that the first one lacks, or that wait: of those the first 20, since details are large. With the
# operator's and the system's holds added to "hu", qstat would also list
# the jobs that only wait for others.
survey_jobs() { # OWNERS
  local listing wanted elsewhere missing
  wanted=$(tr '\0' '\n')
  if [[ ! $1 ]] && (($(wc -l <<<"$wanted") > 1000)); then
    # One list of everybody's jobs costs less than asking about thousands that have ended.
    listing=$(list_jobs prs '*') || return
    elsewhere=$(job_numbers <<<"$listing" | grep -xFf <(echo "$wanted"))
    listing=$(own_rows <<<"$listing")
  else
    listing=$(list_jobs prs "$1") || return
    elsewhere=$wanted
  fi
  printf '%s\n\0' "$listing"
  if [[ $listing == *'<state>h'* ]]; then list_jobs hu "$1" || return; fi
  printf '\0'
  missing=$(
    [[ ! $elsewhere ]] || grep -vxFf <(job_numbers <<<"$listing") <<<"$elsewhere"
    awk -F '[<>]' '$2 == "JB_job_number" { job = $3 } $2 == "state" && $3 ~ /^(qw|Rq)$/ { print job }' <<<"$listing" |
      grep -xFf - <(echo "$wanted") | head -n 20
  )
  # shellcheck disable=SC2016 # the inner shell expands it
  [[ ! $missing ]] || xargs -n 1000 sh -c 'IFS=,; qstat -xml -j "$*" && printf "\0"' sh <<<"$missing"
}
