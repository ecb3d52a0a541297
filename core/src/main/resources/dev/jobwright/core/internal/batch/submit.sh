# shellcheck shell=bash disable=SC2034
# SubmitScript fills in the words in capitals. The commands of later jobs read "ids".

# Queues a job, and prints its id and name: submit NUMBER NAME COMMAND...
ids=()
submit() {
  local reply
  reply=$("${@:3}") || exit
  reply=$(grep -xE REPLY_PATTERN <<<"$reply" | tail -n 1) || {
    echo "SUBMIT_PROGRAM printed no job id." >&2
    exit 75
  }
  ids[$1]=${reply%%ID_END*}
  printf '%s %s\n' "$reply" "$2"
}
