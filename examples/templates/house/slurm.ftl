<#--
  A house layout: a banner, directives in alphabetical order, a timing line around each step, and a
  footer that also runs after a failure. Try it with
    jobwright render examples/templates/job.yaml --to slurm --templates examples/templates/house
-->
<#macro header directives>
  <#list directives?sort_by("name") as directive>
#SBATCH --${directive.name}<#if directive.value??>=${directive.value}</#if>
  </#list>
</#macro>
#!${interpreter}
# ----------------------------------------------------------------------
# Job:     ${job.name}
# Account: ${job.account!"default"}
# Help:    ${params.contact!"ask the cluster's staff"}
# ----------------------------------------------------------------------
<@header directives/>
<#list components as component>
#SBATCH hetjob
  <@header component/>
</#list>
<#if script??>
${script}<#rt>
<#else>

echo "== ${job.name} starts, charged to ${job.account!"the default account"}"
trap 'echo "== ${job.name} ends with status $? after $SECONDS s"' EXIT
<#-- Else a cancelled job's footer would show the status of the last command that ended. If TERM is
     the job's warning signal, the prologue replaces this trap. -->
trap 'exit 143' TERM

${prologue}

${setup}
  <#list steps as step>

echo "== step ${step.number}: ${step.program}"
step_began=$SECONDS
${step.code}
    <#-- A parallel step is only started here, and is waited for after the last of its group. -->
    <#if !step.parallel>
echo "== step ${step.number} took $((SECONDS - step_began)) s"
    </#if>
  </#list>

${epilogue}
</#if>
