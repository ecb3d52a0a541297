<#--
  A job's set-up, with the stand-ins first on the PATH both before and after it, since set-up may
  change the PATH. BASH_ENV is unset because Lmod uses it to define "module" again.
-->
<#macro useStandIns>
export PATH=${bin}:$PATH
unset BASH_ENV
<#list names>
unset -f<#items as name> ${name}</#items>
</#list>
</#macro>
<@useStandIns/>
<#if names?seq_contains("conda")>
export CONDA_EXE=${hooks}/conda
</#if>
<#if names?seq_contains("spack")>
export SPACK_ROOT=${hooks}
</#if>
<#list paths as path>
function ${path} { ${absolute}${path} "$@"; }
</#list>
${setup}
<@useStandIns/>
