<#-- Adds files to a submission's directory. -->
set -e
cd ./${directory}
${writeFiles}
