<#-- The script is printed, since it runs in each task and in any image. -->
# Prints a script that finds the node's Java, fits it to the task's memory and CPUs, and runs it.
# shellcheck disable=SC2016
start_java() {
  echo '${script}'
}
