# Several steps, with files that travel where the file system is not shared.
name: count-words
resources: {memory: 256M, time: 5m}
stdout: count-words.out
files:
  in: [words.txt]
  out:
    - {path: counts.txt, to: results/}
env: {LC_ALL: C}
steps:
  - shell: tr ' ' '\n' <words.txt | sort | uniq -c | sort -k1,1nr -k2 >counts.txt
  - command: [head, -n, 2, counts.txt]
