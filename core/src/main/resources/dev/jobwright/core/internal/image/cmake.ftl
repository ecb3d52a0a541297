<#-- Commands at the top of the source code, one on each line. Each runs only if the one before it succeeded. -->
<#if directory??>
cd ./${directory}
</#if>
source=$PWD
mkdir ${build}
cd ${build}
<#-- CMake would choose lib64 on some systems, and drop the path to libraries in other prefixes as it installs. -->
cmake -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=${prefix} -DCMAKE_INSTALL_LIBDIR=lib<#rt>
<#lt> -DCMAKE_INSTALL_RPATH_USE_LINK_PATH=ON<#list options as option> ${option}</#list> "$source"
<#-- Unlike cmake --install, this fails for a project that installs nothing. -->
cmake --build . --target install -- -j "$(nproc)"
cd /
rm -rf ${build}
