# jobwright run examples/workflows/samples/samples.yaml [--on slurm | --on condor]
# Sample s07 is bad on purpose. Its sort and the merge are skipped; the other 49 are sorted, and tidy runs.
kind: workflow
defaults:
  resources: {memory: 100M, time: 5m}
  stdout: logs/${job.name}-${job.id}.out
jobs:
  - name: prepare
    command: [mkdir, -p, raw, sorted]
  - name: simulate
    rows: {from: samples.csv}
    after: prepare
    command: [shuf, -i, 1-1000000, -n, "${row.reads}", -o, "raw/${row.id}"]
  - name: sort
    rows: {from: samples.csv}
    after: [{job: simulate, each: true}]
    resources: {memory: 200M}
    command: [sort, -n, -o, "sorted/${row.id}", "raw/${row.id}"]
  - name: merge
    after: sort
    command: [find, sorted, -type, f, -exec, sort, -n, -m, -o, merged, "{}", +]
  - name: tidy
    after: [{job: merge, on: any}]
    command: [rm, -r, raw]
