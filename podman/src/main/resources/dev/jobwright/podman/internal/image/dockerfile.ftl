<#--
  An image as a Dockerfile. The manual's page on templates lists the values.
  The first line also keeps any later comment from being taken for a parser directive.
-->
# Build with: podman build --tag ${tag} .
<#list args as arg>
ARG ${arg.name}=${arg.value}
</#list>
<#list stages as stage>

  <#if stage.platform??>
FROM --platform=${stage.platform} ${stage.base}<#if stage.name??> AS ${stage.name}</#if>
  <#else>
FROM ${stage.base}<#if stage.name??> AS ${stage.name}</#if>
  </#if>
  <#-- A stage sees an argument from before the first FROM only if it declares it again. -->
  <#list args as arg>
ARG ${arg.name}
  </#list>
  <#-- RUN, COPY, ENV and so on. A blank line sets each building block apart. -->
  <#list stage.instructions as instruction>
    <#if instruction.startsGroup>

    </#if>
${instruction.text}
  </#list>
</#list>
