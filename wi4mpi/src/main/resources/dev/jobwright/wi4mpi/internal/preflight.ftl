<#--
  What runs on the host before a translated step. It stops the job at the first root or file that
  is missing, where Wi4MPI would crash without naming it.
-->
<#assign open><#noparse>${</#noparse></#assign><#t>
<#list roots as root>
  <#if root.variable??>
: "${open}${root.variable}:?set it to the prefix of ${root.title}, or give translate.${root.field}}"
  </#if>
case ${root.path} in [!/]* | *[[:space:]:]*) echo ${root.complaint} >&2; exit 1 ;; esac
</#list>
<#-- Like Wi4MPI's wrapper, this prefers lib to lib64. Tasks read the result from the environment. -->
<#if search??>
export ${search.variable}=${search.lib}
[ -e ${cLibrary} ] || [ ! -e ${search.cLibrary64} ] || ${search.variable}=${search.lib64}
</#if>
for ${file} in ${requiredFiles}; do
  [ -e "$${file}" ] || { echo "Translation to ${target} needs $${file}, which is missing." >&2; exit 1; }
done
<#--
  A container also needs what the target depends on. So this finds the Spack install tree that
  holds the target, by the database at its top; without one, the target's root is mounted.
-->
<#if tree??>
${tree}=$(readlink -f ${cLibrary})
until [ -z "$${tree}" ] || [ -d "$${tree}/.spack-db" ]; do ${tree}=${open}${tree}%/*}; done
[ -n "$${tree}" ] || ${tree}=${targetRoot}
export ${tree}
</#if>
