# Tries the reverse connection, with no program.
qos: short
setup:
  - module: allinea
command: ddt --connect
