# jobwright run examples/workflows/pipeline.yaml
kind: workflow
name: pipeline

x-small: &small
  resources: {time: 5m}

jobs:
  - name: prepare
    <<: *small
    shell: mkdir -p pipeline && seq 1 1000 >pipeline/numbers

  - name: sum
    <<: *small
    after: prepare
    array: 0-3
    env: {PART: "${array.index}"}
    shell: awk -v part="$PART" '$1 % 4 == part {sum += $1} END {print sum}' pipeline/numbers >"pipeline/sum-$PART"

  - name: count
    <<: *small
    after: prepare
    retries: 2
    shell: wc -l <pipeline/numbers >pipeline/count

  - name: report
    <<: *small
    after: [sum, count]
    shell: awk -v count="$(cat pipeline/count)" '{sum += $1} END {print "mean", sum / count}' pipeline/sum-*
