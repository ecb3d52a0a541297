<#--
  The command that runs a job's step in Podman, podman-hpc or Docker. The manual's page on templates
  lists the values. It must end in ${command}; the lines above it run first, in each task.
  An empty value leaves no line behind.
-->
<#-- The program. To call another, change it here, so that the watchdog calls it too. -->
<#assign podman>${engine}<#list globalOptions as option> ${option}</#list></#assign>
<#-- These calls add the options that are known only on the node: mounts, and the task's GPUs. -->
<#list mounts as mount>
${mount}
</#list>
${gpus}
<#-- This names the container, and has the program stop it when the task ends. -->
<#if watchdog?has_content>
${watchdog} ${podman}
</#if>
<#-- This hands an MPI rank its launcher's socket. -->
${pmiSocket}
${podman} run --rm --interactive \
<#list options as option>
  ${option} \
</#list>
  ${image} \
  ${command}
