# Nikhef's Stoomboot: HTCondor, with GPUs of both makers. The MI50 is advertised as gfx906.
# Source: Nikhef's page "GPU batch jobs".
kind: site
notice: Nikhef's Stoomboot is described from its page on GPU jobs (undated, read in January 2027), and was not tried there
scheduler: condor
nodes:
  - name: wn-lot-002..007
    count: 6
    gpus: {model: gfx906, count: 2}
  - name: wn-lot-008..009
    count: 2
    gpus: {model: Tesla V100-PCIE-32GB, count: 2, memory: 31.7G}
  - name: wn-pijl-002..003
    count: 2
    gpus: {model: NVIDIA L40S, count: 2, memory: 44.4G}
  - name: wn-pijl-004..007
    count: 4
    gpus: {model: NVIDIA L40S, count: 4, memory: 44.4G}
  - name: wn-cuyp-002..003
    count: 2
    gpus: {model: NVIDIA GeForce GTX 1080, count: 1, memory: 7.9G}
  - name: without-gpus
condor:
  containerStyle: singularity-image
