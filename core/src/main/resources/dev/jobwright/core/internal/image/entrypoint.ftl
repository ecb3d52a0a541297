<#-- A sourced file sees the script's arguments, and some use or shift them. So they are put aside. -->
#!/bin/bash
set -eo pipefail
jobwright_command=("$@")
set --
${setup}
<#noparse>exec -- "${jobwright_command[@]:-bash}"</#noparse>
