<#-- The commands of one RUN, one on each line. Each runs only if the one before it succeeded. -->
mkdir -p ${work}
cd ${work}
<#if download??>
platform=linux-$(uname -m | sed s/x86_//)
wget --no-verbose -O micromamba ${download}/micromamba-"$platform"
sha256sum micromamba | grep<#list checksums as sum> -e ${sum}</#list> || { echo 'conda: the checksum is wrong, or the processor needs an installer of its own' >&2; exit 1; }
<#else>
  <#if url??>
wget --no-verbose -O micromamba ${url}
  </#if>
  <#if sha256??>
echo '${sha256}  micromamba' | sha256sum -c -
  </#if>
</#if>
chmod 755 micromamba
<#-- The cache lies in the folder that is removed. Pip, for a file that lists it, would keep one in the home. -->
export MAMBA_ROOT_PREFIX=${work}/root PIP_NO_CACHE_DIR=1
<#list calls as call>
./micromamba <#if call?is_first && first>create<#else>install</#if> --yes --prefix ${prefix}<#list call as word> ${word}</#list>
</#list>
cd /
rm -rf ${work}
