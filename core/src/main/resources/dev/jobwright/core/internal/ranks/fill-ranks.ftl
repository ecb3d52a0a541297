<#--
  Stands between a launcher in a container and the program. The job's shell has expanded the words
  already, and has left a marker for each rank. The logs come first, if the task has its own.
-->
# Prints a script that writes a task's ranks into its arguments, and runs them.
# shellcheck disable=SC2016
${name}() {
  echo 'fill() { while case $jobwright_word in *"$1"*) ;; *) false ;; esac
<#noparse>
      do jobwright_word=${jobwright_word%%"$1"*}$2${jobwright_word#*"$1"}; done; }
</#noparse>
    for jobwright_word; do shift
<#list ranks as rank>
      fill ${rank.marker} "${rank.value}"
</#list>
      set -- "$@" "$jobwright_word"; done
<#list redirections as redirection>
    exec ${redirection}
</#list>
    <#if logs != 0>shift ${logs}; </#if>exec "$@"'
}
