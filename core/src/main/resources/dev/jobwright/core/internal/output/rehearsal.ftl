<#-- Uses what most templates use, so that FreeMarker loads its classes early. The output is dropped. -->
<#macro line><#list words as word><#if word?has_next>${word}</#if></#list></#macro>
<@line/>
