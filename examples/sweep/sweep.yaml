# The same class from a job file, after: javac -d classes Pi.java
name: pi
resources: {memory: 512M}
rows: [{seed: 1}, {seed: 2}, {seed: 3}]
java:
  main: Pi
  args: [1000000, "${row.seed}"]
  classPath: classes
