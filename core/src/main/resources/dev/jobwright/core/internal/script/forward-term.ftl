<#--
  For a script in a container, which alone is signalled and takes the container with it. Without a
  terminal sh makes no process groups, and it would give a background command no input.
-->
# A cancel signals only this shell. Pass it on, and wait for the programs.
trap 'trap "" TERM; kill -TERM 0; wait; exit 143' TERM
exec 3<&0
(
exec <&3 3<&-
${body}
) &
wait "$!"
