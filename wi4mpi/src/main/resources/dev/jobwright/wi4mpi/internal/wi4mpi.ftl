<#--
  The command that runs a job's step through Wi4MPI. The manual's page on templates lists the
  values. It must end in ${command}; any lines above it run first, in each task.
  Variables such as OPENMPI_ROOT and WI4MPI_TO are set by an "env" or a container around it.
-->
<#if form == "wrapper">
  <#-- Each rank runs Wi4MPI's wrapper. -->
${wi4mpi}<#if from??> -f ${from}</#if> -t ${to} -- ${command}
<#elseif form == "mpirun">
  <#-- Wi4MPI's mpirun starts the ranks. The script first puts Wi4MPI's programs on the PATH. -->
sh -c ${script} sh<#list paths as path> ${path}</#list> \
  ${mpirun}<#if from??> -F ${from}</#if> -T ${to}<#if ranks??> -n ${ranks}</#if><#rt>
<#list launcherOptions as option> \
  -E ${option}</#list> -- ${command}
<#else>
  <#-- The form "variables": in each rank, the script sets LD_LIBRARY_PATH and LD_PRELOAD. -->
sh -c ${script} sh<#list paths as path> ${path}</#list> ${command}
</#if>
