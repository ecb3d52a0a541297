<#-- A workflow as a Mermaid flowchart. Nodes have numbers for ids, so that any name can be a label. -->
flowchart TD
<#list jobs as job>
  job${job?index}<#if job.tasks == 0>["${job.name}"]<#else>[["${job.name} (${job.tasks} task<#if job.tasks != 1>s</#if>)"]]</#if>
</#list>
<#list edges as edge>
  <#if edge.on == "success">
  job${edge.from} --><#if edge.each>|each|</#if> job${edge.to}
  <#else>
  job${edge.from} -.->|<#if edge.each>each, </#if>on ${edge.on}| job${edge.to}
  </#if>
</#list>
