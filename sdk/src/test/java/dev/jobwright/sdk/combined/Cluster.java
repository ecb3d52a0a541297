package dev.jobwright.sdk.combined;

import dev.jobwright.sdk.Target;

/** The schedulers that jobs are generated for. Another one needs only a constant here. */
enum Cluster implements Feature {
  LOCAL("local", Target.SHELL, Allocation.NONE, "mi325x"),
  SLURM("slurm", Target.SLURM, Allocation.NODES, "mi325x"),
  CONDOR("condor", Target.CONDOR, Allocation.SLOT, "mi50");

  /** What a scheduler gives a job. */
  enum Allocation {
    /** The whole machine, with no limits. */
    NONE,
    /** A part of one node, which may not share the file system. */
    SLOT,
    /** Parts of several nodes that share the file system. */
    NODES
  }

  final String id;
  final Target target;
  final Allocation allocation;

  /** The model of the AMD GPUs that it has in the test bed. */
  final String amdModel;

  Cluster(String id, Target target, Allocation allocation, String amdModel) {
    this.id = id;
    this.target = target;
    this.allocation = allocation;
    this.amdModel = amdModel;
  }
}
