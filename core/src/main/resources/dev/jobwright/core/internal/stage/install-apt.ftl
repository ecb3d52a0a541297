<#-- The caches are removed in the same layer, so that they take no room in the image. -->
apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
<#list packages as package>
      ${package} \
</#list>
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/*
