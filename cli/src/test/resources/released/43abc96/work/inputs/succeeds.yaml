shell: echo MARK-out; echo MARK-err >&2
