stdout: logs/${job.name}-${job.id}.out
stderr: logs/${job.name}-${job.id}.err
shell: echo MARK-named-out; echo MARK-named-err >&2
