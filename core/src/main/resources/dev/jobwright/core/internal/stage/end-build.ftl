<#-- The check goes into a file, since a builder prints the whole of a step that fails, which would bury the message. -->
set --<#list paths as path> ${path}</#list>
${list}
cat >${notes}/check-links <<'END'
${check}
END
