# No shared file system; a job that fails is held, and released twice.
name: resumable
resources: {memory: 2G, disk: 1G}
rows:
  - {sample: a}
  - {sample: b}
files:
  in: ["data/${row.sample}.dat"]
  out:
    - {path: fit.json, to: "fits/${row.sample}.json"}
command: [./fit, "data/${row.sample}.dat"]
condor:
  requirements: TARGET.Arch == "X86_64"
  holdOnExitWhen: ExitCode =!= 0
  holdReason: the fit failed
  releaseWhen: NumJobStarts < 3 && time() - EnteredCurrentStatus > 600
  commands: {priority: 10}
