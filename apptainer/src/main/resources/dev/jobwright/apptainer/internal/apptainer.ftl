<#-- The command that runs a job's step in Apptainer or SingularityCE. If it is short, it becomes one line. -->
<#-- These calls add the options that are known only on the node: mounts, and --nv or --rocm. -->
<#list preparation as call>
${call}
</#list>
<#-- The first env is for the engine, and the second runs in the container. -->
<#list outerEnv>
env<#items as argument> ${argument}</#items> \
</#list>
<#if outerEnv?has_content>  </#if>${engine} exec \
<#list options as option>
  ${option} \
</#list>
  ${image} \
<#list unpacker>
 <#items as word> ${word}</#items> \
</#list>
<#list innerEnv>
  env<#items as argument> ${argument}</#items> \
</#list>
<#list entrypoint as program>
  ${program} \
</#list>
  ${command}
