# A job to try the house layout on: render it with --templates examples/templates/house.
name: nightly fit
account: myteam
resources: {time: 10m, memory: 256M}
steps:
  - command: [echo, "it's $5"]
  - shell: sort /etc/passwd | head -n 1
