<#-- The commands of one RUN, one on each line. Each runs only if the one before it succeeded. -->
<#if conda>
<#-- A conda environment may lack Python or pip. -->
test -x ${prefix}/bin/pip || { echo 'pip: add pip to the packages of the conda step' >&2; exit 1; }
</#if>
${prefix}/bin/python -m pip install --no-cache-dir --disable-pip-version-check<#list arguments as word> ${word}</#list>
<#if work??>
rm -rf ${work}
</#if>
