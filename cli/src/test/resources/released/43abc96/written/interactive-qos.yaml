name: short
qos: short
