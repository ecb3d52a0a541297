<#-- Signals a background subshell and its programs. Only under bash is it a process group. -->
kill -s ${signal} -- "-${pid}"<#rt>
<#if !bash>
 2>/dev/null || kill -s ${signal} "${pid}" $(grep -ls "^PPid:.${pid}\$" /proc/[0-9]*/status | cut -d/ -f3)
</#if>
