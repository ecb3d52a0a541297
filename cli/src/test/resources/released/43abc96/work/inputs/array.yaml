array: 1,2,5
env: {INDEX: "${array.index}"}
shell: echo "MARK-task-$INDEX"; ((INDEX != 2))
