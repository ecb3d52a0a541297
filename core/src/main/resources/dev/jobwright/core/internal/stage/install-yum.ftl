<#-- By default yum skips a package that it cannot find, and succeeds. The caches are removed in the same layer. -->
yum install -y --setopt=skip_missing_names_on_install=False \
<#list packages as package>
      ${package} \
</#list>
 && yum clean all \
 && rm -rf /var/cache/yum
