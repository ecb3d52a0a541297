<#--
  Reads the script that a job's container runs into a variable. A POSIX shell has no escape for a
  carriage return, and a scheduler may refuse a script that holds one, so a marker stands for it.
-->
IFS= read -r -d '' job_body <<'${end}' || true
${body}
${end}
<#if marker??>
job_body=$<#noparse>{</#noparse>job_body//${marker}/$'\r'}
</#if>
