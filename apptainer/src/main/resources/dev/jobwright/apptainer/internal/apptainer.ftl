<#-- The command that runs a job's step in Apptainer. -->
<#-- These calls add the options that are known only on the node: mounts, and --nv or --rocm. -->
<#list preparation as call>
${call}
</#list>
<#-- The rest is one line. The first env is for Apptainer, and the second runs in the container. -->
<#list outerEnv>env<#items as argument> ${argument}</#items> </#list><#rt>
apptainer exec<#list options as option> ${option}</#list> ${image} <#rt>
<#list innerEnv>env<#items as argument> ${argument}</#items> </#list><#rt>
<#list entrypoint as program>${program} </#list>${command}
