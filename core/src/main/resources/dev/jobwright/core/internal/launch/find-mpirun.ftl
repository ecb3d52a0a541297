<#-- Leaves the first candidate that belongs to the right MPI in a variable, or stops the job. -->
<#if paths>
${variable}=$(${function} \
  <#list candidates as candidate>
  ${candidate}<#if candidate?has_next> \<#else>) || exit</#if>
  </#list>
<#else>
${variable}=$(${function}<#list candidates as candidate> ${candidate}</#list>) || exit
</#if>
