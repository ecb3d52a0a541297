kind: site
name: stoomboot
nodes:
  - name: wn-lot-002..007
    count: 6
    gpus:
      model: gfx906
      count: 2
  - name: wn-lot-008..009
    count: 2
    gpus:
      model: Tesla V100-PCIE-32GB
      count: 2
      memory: 33239859.2001953125K
  - name: wn-pijl-002..003
    count: 2
    gpus:
      model: NVIDIA L40S
      count: 2
      memory: 46556774.400390625K
  - name: wn-pijl-004..007
    count: 4
    gpus:
      model: NVIDIA L40S
      count: 4
      memory: 46556774.400390625K
  - name: wn-cuyp-002..003
    count: 2
    gpus:
      model: NVIDIA GeForce GTX 1080
      count: 1
      memory: 8283750.400390625K
  - name: without-gpus
condor:
  containerStyle: singularity-image
