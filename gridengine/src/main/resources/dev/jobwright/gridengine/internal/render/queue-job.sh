# shellcheck shell=bash
# Grid Engine's part of core's queue-job.sh.

# An array's reply is 12.1-5:2. A site's wrapper or verifier may print more, or drop -terse.
find_number() {
  sed -nE 's/^(Your job(-array)? )?([0-9]+)(\.[0-9]+-[0-9]+:[0-9]+)?( \(".*"\) has been submitted)?$/\3/p'
}

# A job that has been released before, or is gone, is no failure.
release_jobs() { # NUMBER...
  local said
  said=$(LC_ALL=C qrls -h u "$@" 2>&1) || ! grep -vE 'does not exist|do not exist|^modified hold of' <<<"$said" >&2
}
