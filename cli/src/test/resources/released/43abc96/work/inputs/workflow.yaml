kind: workflow
jobs:
  - {name: first, shell: echo MARK-first}
  - name: parts
    after: first
    array: 0-1
    env: {INDEX: "${array.index}"}
    shell: echo "MARK-part-$INDEX"
  - {name: broken, after: first, shell: exit 4}
  - {name: never, after: broken, shell: echo MARK-never}
