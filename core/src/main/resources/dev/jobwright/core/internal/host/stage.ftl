<#-- Creates the directories of a submission's logs, and a new one that takes its files. -->
set -e
<#list logDirectories as logDirectory>
mkdir -p -- ${logDirectory}
</#list>
mkdir -p ${directory}
cd ./${directory}
${writeFiles}
