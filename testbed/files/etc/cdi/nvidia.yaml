# The two V100s for Podman, each by its number and by its UUID.
cdiVersion: 0.5.0
kind: nvidia.com/gpu
devices:
  - {name: "0", containerEdits: {deviceNodes: [{path: /dev/nvidia0}]}}
  - {name: "1", containerEdits: {deviceNodes: [{path: /dev/nvidia1}]}}
  - {name: GPU-aaaa0001-0000-0000-0000-000000000000, containerEdits: {deviceNodes: [{path: /dev/nvidia0}]}}
  - {name: GPU-bbbb0002-0000-0000-0000-000000000000, containerEdits: {deviceNodes: [{path: /dev/nvidia1}]}}
  - {name: all, containerEdits: {deviceNodes: [{path: /dev/nvidia0}, {path: /dev/nvidia1}]}}
