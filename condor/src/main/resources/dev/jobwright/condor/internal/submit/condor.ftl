<#--
  A job as a file for condor_submit. The manual's page on templates lists the values.
  Each directive is a line "name = value", and a blank line sets each group apart:

    executable = train          program
    output = train.out          logs
    request_cpus = 4            resources
    transfer_input_files = in   files
    max_retries = 2             policy
    priority = 5                native

    queue
-->
<@block.directives>
<#list directives as directive>
  <#if !directive?is_first && directive.group != directives[directive?index - 1].group>

  </#if>
${directive.text}
</#list>
</@block.directives>

<#-- A command below the queue statement has no effect. -->
${queue}
