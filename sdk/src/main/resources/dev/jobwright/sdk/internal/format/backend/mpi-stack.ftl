<#-- Each command runs in a different directory, so the script runs only the one that is named. -->
#!/bin/sh
case $1 in
<#list commands as command>
  ${command.name})
    ${command.program} \
  <#list command.options as option>
      ${option}<#if option?has_next> \</#if>
  </#list>
    ;;
</#list>
  *) echo "usage: $0 slurm-rpm | openmpi-rpm | openmpi-configure" >&2; exit 2 ;;
esac
