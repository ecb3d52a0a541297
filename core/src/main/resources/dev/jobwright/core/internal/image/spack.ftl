<#-- The commands of one RUN, one on each line. Each runs only if the one before it succeeded. -->
git clone --depth 1 --branch v${version} -- ${repository} ${root}
<#if commit??>
git -C ${root} rev-parse HEAD | grep -x ${commit} || { echo 'spack: the release is another commit' >&2; exit 1; }
</#if>
<#-- By default, settings and recipes go into root's home, which no other user can read. -->
<#if separateRecipes>
spack repo set --scope site --destination ${root}/var/recipes builtin
</#if>
<#if recipes??>
spack repo update --scope site --commit ${recipes} builtin
</#if>
spack compiler find --scope site
<#list specs as spec>
spack install --fail-fast ${spec}
</#list>
spack clean --stage --downloads
