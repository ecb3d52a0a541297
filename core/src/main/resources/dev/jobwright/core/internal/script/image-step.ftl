<#-- Shell code in a container, whose programs get the warning signal that the container gets. -->
<#noparse>[ -z "${BASH_VERSION-}" ] || set -m # Other shells need a terminal for it.</#noparse>
${waitForStep}
(trap : ${signal}
${code}
) <&0 &
trap 'signalled=1; ${signalCommand} || true' ${signal}
wait_for_step $!
