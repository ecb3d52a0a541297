<#-- The first commands of a RUN, one on each line. They leave the shell at the top of the source code. -->
<#if kind == "git">
<#-- Unlike clone, fetch takes a commit as well as a tag or branch. -->
git init --quiet ${directory}
cd ${directory}
git remote add origin ${url}
git fetch --quiet --depth 1 origin ${pin}
git checkout --quiet FETCH_HEAD
git submodule update --quiet --init --recursive
<#elseif kind == "archive">
  <#if url??>
wget --no-verbose -O ${archive} ${url}
  </#if>
  <#if pin??>
echo '${pin}  ${archive}' | sha256sum -c -
  </#if>
mkdir ${directory}
cd ${directory}
<#if zip>unzip -q<#else>tar --no-same-owner -xf</#if> ${archive}
rm ${archive}
  <#-- Most archives hold one folder, and some hold their files directly. -->
set -- ./*
<#noparse>test -n "${2-}" || test -f "$1" || cd "$1"</#noparse>
<#else>
cd ${directory}
</#if>
