<#-- Gives a task its index, from the number under which the scheduler runs it: see TaskNumbers. -->
<#if runs?has_content>
position=$((${number} - ${first}))
for run in<#list runs?chunk(6) as line><#list line as run> ${run}</#list><#sep> \
 </#list>; do
  IFS=: read -r run_first run_step run_count <<<"$run"
  ((position >= run_count)) || break
  position=$((position - run_count))
done
export JOBWRIGHT_INDEX=$((run_first + position * run_step))
<#elseif shift != 0>
export JOBWRIGHT_INDEX=$((${number} - ${shift})) # The scheduler counts from ${first}.
<#else>
export JOBWRIGHT_INDEX=$((${number}))
</#if>
