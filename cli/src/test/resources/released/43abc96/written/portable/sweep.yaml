name: sweep
resources:
  memory: 256M
stdout: sweep-${array.index}.out
array: 0-2%2
rows:
  - label: slow start
    rate: "0.1"
  - label: middle
    rate: "0.5"
  - label: fast, risky
    rate: "0.9"
command: [echo, 'rate=${row.rate}', 'label=${row.label}']
