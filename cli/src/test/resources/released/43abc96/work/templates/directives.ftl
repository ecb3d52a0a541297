# MARK-directives-${target}-${jobName}
${content}