<#-- Commands at the top of the source code, one on each line. Each runs only if the one before it succeeded. -->
<#if autogen??>
<#-- Only a release's own tarball is certain to come with configure. -->
test -f configure || ./${autogen}
<#else>
test -f configure || cd ./*/
</#if>
./configure --prefix=${prefix}<#list arguments as argument> ${argument}</#list>
make -j "$(nproc)"
make install
