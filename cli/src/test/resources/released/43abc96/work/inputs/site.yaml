kind: site
name: small
queues:
  - {name: short}
