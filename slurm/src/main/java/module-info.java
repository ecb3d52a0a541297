/** Slurm batch scripts and interactive command lines. */
module dev.jobwright.slurm {
  requires transitive dev.jobwright.core;
  requires static org.jspecify;

  exports dev.jobwright.slurm;

  provides dev.jobwright.core.internal.spi.SchedulerProvider with
      dev.jobwright.slurm.internal.SlurmProvider;
  provides dev.jobwright.core.internal.container.ContainerProvider with
      dev.jobwright.slurm.internal.pyxis.PyxisProvider;
}
