<#-- An image as a definition file. The manual's page on templates lists the values. -->
<#-- A section with no commands is left out. A command may span lines, and only its first may be indented. -->
<#macro section title commands>
  <#if commands?has_content>

%${title}
    <#list commands as command>
      <#if command.startsGroup>

      </#if>
    ${command.text}
    </#list>
  </#if>
</#macro>
# Build in the folder of the files that it copies:
#   apptainer build<#if arch??> --arch ${arch}</#if> ${stem}.sif ${stem}.def
<#list secrets as id>
# Add: --bind /ITS/PATH:/.jobwright-secrets/${id}:ro
</#list>
<#list stages as stage>

Bootstrap: ${stage.bootstrap}
  <#if stage.from??>
From: ${stage.from}
  </#if>
  <#if stage.name??>
Stage: ${stage.name}
  </#if>
  <@section "arguments" stage.arguments/>
  <#list stage.files as files>

%files from ${files.stage}
    <#list files.lines as line>
    ${line.text}
    </#list>
  </#list>
  <#-- On the building machine: brings the files of the build's folder into the image. -->
  <@section "setup" stage.setup/>
  <#-- In the image: the steps, in their order. -->
  <@section "post" stage.post/>
  <@section "environment" stage.environment/>
  <@section "runscript" stage.runscript/>
</#list>
