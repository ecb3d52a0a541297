kind: workflow
name: pipeline
jobs:
  - name: prepare
    resources:
      time: 5m
    shell: mkdir -p pipeline && seq 1 1000 >pipeline/numbers
  - name: sum
    after: prepare
    resources:
      time: 5m
    array: "0-3"
    env:
      PART: ${array.index}
    shell: awk -v part="$PART" '$1 % 4 == part {sum += $1} END {print sum}' pipeline/numbers >"pipeline/sum-$PART"
  - name: count
    after: prepare
    resources:
      time: 5m
    retries: 2
    shell: wc -l <pipeline/numbers >pipeline/count
  - name: report
    after: [sum, count]
    resources:
      time: 5m
    shell: awk -v count="$(cat pipeline/count)" '{sum += $1} END {print "mean", sum / count}' pipeline/sum-*
