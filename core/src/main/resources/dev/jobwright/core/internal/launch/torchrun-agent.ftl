<#-- The script is printed, since it may run in an image. -->
# Prints the script that runs one node's torchrun.
torchrun_agent() {
  cat <<'END_OF_AGENT'
${script}
END_OF_AGENT
}
