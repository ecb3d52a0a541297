name: count-words
resources:
  memory: 256M
  time: 5m
stdout: count-words.out
env:
  LC_ALL: C
files:
  in: words.txt
  out:
    path: counts.txt
    to: results/counts.txt
steps:
  - shell: tr ' ' '\n' <words.txt | sort | uniq -c | sort -k1,1nr -k2 >counts.txt
  - command: [head, -n, "2", counts.txt]
