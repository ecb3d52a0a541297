echo MARK-steps-${target}-${jobName}
${content}