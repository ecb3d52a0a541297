<#-- The caches are removed in the same layer, so that they take no room in the image. -->
dnf install -y --setopt=install_weak_deps=False \
<#list packages as package>
      ${package} \
</#list>
 && dnf clean all
