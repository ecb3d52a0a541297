<#-- The job's own shell asks, since a container may not see the scheduler's variables. -->
${variable}=$(${function})
export ${variable}
