echo MARK-setup-${target}-${jobName}
<#noparse>: "${HOME}"</#noparse>
${content}