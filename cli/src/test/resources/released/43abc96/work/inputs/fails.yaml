shell: echo MARK-before; echo MARK-why >&2; exit 3
