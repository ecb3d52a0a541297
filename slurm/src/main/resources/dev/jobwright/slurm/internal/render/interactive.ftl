<#-- An interactive job. In a here-document, the script that runs on the node needs no escapes. -->
<#if script??>
IFS= read -r -d '' job_script <<'${end}' || true
${script}
${end}
</#if>
${command}
