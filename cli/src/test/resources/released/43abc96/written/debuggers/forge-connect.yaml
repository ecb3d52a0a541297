name: forge-connect
qos: short
setup:
  module: [allinea]
command: [ddt, --connect]
