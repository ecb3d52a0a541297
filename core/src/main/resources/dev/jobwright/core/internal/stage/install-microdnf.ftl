<#-- Some releases of microdnf take only 0 and 1 here. The caches are removed in the same layer. -->
microdnf install -y --setopt=install_weak_deps=0 \
<#list packages as package>
      ${package} \
</#list>
 && microdnf clean all
