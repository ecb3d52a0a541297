<#-- Moves a job's output files to their destinations, where the file system is shared. -->
<#if mayLeaveDirectory>
job_directory=$PWD
</#if>
${body}
<#if mayLeaveDirectory>
cd "$job_directory" # Set-up may have left it.
</#if>
<#list moves as move>
move_from=${move.from}
move_to=${move.to}
  <#if move.intoDirectory>
mkdir -p -- "$(dirname -- "$move_to")"
  </#if>
  <#-- A directory from an earlier run is merged with, as HTCondor does; mv would nest the two. -->
if [ -d "$move_from" ] && [ -d "$move_to" ]; then
  cp -a -- "$move_from"/. "$move_to"; rm -r -- "$move_from"
else
  mv -f -- "$move_from" "$move_to"
fi
</#list>
