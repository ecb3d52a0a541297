kind: workflow
jobs:
  - {name: a, after: b, command: ./a}
  - {name: b, after: a, command: ./b}
