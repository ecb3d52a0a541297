<#-- Moves a job's output files to their destinations, where the file system is shared. -->
<#if mayLeaveDirectory>
job_directory=$PWD
</#if>
${body}
<#if mayLeaveDirectory>
cd "$job_directory" # Set-up may have left it.
</#if>
<#list moves as move>
  <#if move.intoDirectory>
mkdir -p -- "$(dirname -- ${move.to})"
  </#if>
  <#-- A directory from an earlier run is merged with, as HTCondor does; mv would nest the two. -->
if [ -d ${move.from} ] && [ -d ${move.to} ]; then
  cp -a -- ${move.from}/. ${move.to}; rm -r -- ${move.from}
else
  mv -f -- ${move.from} ${move.to}
fi
</#list>
