package dev.jobwright.sdk.combined;

import dev.jobwright.core.Site;
import dev.jobwright.sdk.Target;
import dev.jobwright.testsupport.TestBed;

/** The schedulers that jobs are generated for. Another one needs only a constant here. */
enum Cluster implements Feature {
  LOCAL("local", Allocation.NONE, "mi325x"),
  SLURM("slurm", Allocation.NODES, "mi325x"),
  CONDOR("condor", Allocation.SLOT, "mi50"),
  /** Grid Engine or PBS, whichever the test bed has. */
  QSUB(TestBed.qsubScheduler(), Allocation.NODES, "mi325x");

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

  Cluster(String id, Allocation allocation, String amdModel) {
    this.id = id;
    this.target = Target.of(Site.builder(id).scheduler(id).build()).orElseThrow();
    this.allocation = allocation;
    this.amdModel = amdModel;
  }
}
