<#-- A job that does nothing. Whether it gets to run tells whether all parts of an array succeeded. -->
#!/bin/sh
<#list directives as directive>
#SBATCH ${directive}
</#list>
exit 0
