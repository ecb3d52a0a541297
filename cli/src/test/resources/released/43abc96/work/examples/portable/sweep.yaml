# Runs once for each row, two at a time.
name: sweep
resources: {memory: 256M}
stdout: sweep-${array.index}.out
array: 0-2%2
rows:
  - {rate: 0.1, label: slow start}
  - {rate: 0.5, label: middle}
  - {rate: 0.9, label: "fast, risky"}
command: [echo, "rate=${row.rate}", "label=${row.label}"]
