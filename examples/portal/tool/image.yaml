kind: image
name: count-words
from: docker.io/library/busybox:1.37
steps:
  - copy: [count-words, /bin/count-words]
