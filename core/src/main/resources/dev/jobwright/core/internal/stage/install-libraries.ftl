<#-- Installs the packages of those libraries that the base lacks. If that fails, the last step names the library. -->
packages=$(while read -r package library; do test -e "$library" || echo "$package"; done \
      <${list}) \
 && { test -z "$packages" || { ${install}; } || echo "runtime: could not install" $packages >&2; }
