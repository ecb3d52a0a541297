# shellcheck shell=bash
# The capitals are those of place_tasks.sh. This function stands alone, so it brings its own list_nodes.

# Prints the most tasks that the job has on one node.
most_tasks() {
  LIST_NODES
  list_nodes | awk -v all=JOB_TASKS -v unit=TASK_SLOTS '
    { sum += $2; if ((slots[$1] += $2) > most) most = slots[$1] }
    END { share = all ? all * most / sum : most / unit; print int(share) + (share > int(share)) }'
}
