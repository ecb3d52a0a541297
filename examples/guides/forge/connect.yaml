# Tries the reverse connection, with no program. Render it for srun.
qos: short
setup:
  - module: allinea
command: ddt --connect
