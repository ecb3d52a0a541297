<#-- The commands of one RUN, one on each line. Each runs only if the one before it succeeded. -->
<#if url??>
wget --no-verbose -O ${tarball} ${url}
</#if>
<#if sha256??>
echo '${sha256}  ${tarball}' | sha256sum -c -
</#if>
mkdir /tmp/autotools
cd /tmp/autotools
tar --no-same-owner -xf ${tarball}
test -f configure || cd ./*/
./configure --prefix=${prefix}<#list arguments as argument> ${argument}</#list>
make -j "$(nproc)"
make install
<#list afterwards as command>
${command}
</#list>
rm -rf /tmp/autotools ${tarball}
