/** The job model, diagnostics, templates and the shell body. */
@SuppressWarnings("module") // The modules that internals are exported to are built later.
module dev.jobwright.core {
  requires freemarker;
  requires org.apache.commons.exec;
  requires static org.jspecify;

  exports dev.jobwright.core;
  exports dev.jobwright.core.image;
  exports dev.jobwright.core.run;
  exports dev.jobwright.core.internal.util to
      dev.jobwright.jackson,
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor,
      dev.jobwright.podman,
      dev.jobwright.apptainer,
      dev.jobwright.wi4mpi,
      dev.jobwright.sdk,
      dev.jobwright.cli,
      dev.jobwright.testkit;
  exports dev.jobwright.core.internal.report to
      dev.jobwright.jackson,
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor,
      dev.jobwright.podman,
      dev.jobwright.apptainer,
      dev.jobwright.wi4mpi,
      dev.jobwright.sdk,
      dev.jobwright.cli;
  exports dev.jobwright.core.internal.word to
      dev.jobwright.cli,
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor,
      dev.jobwright.podman,
      dev.jobwright.apptainer,
      dev.jobwright.wi4mpi,
      dev.jobwright.sdk,
      dev.jobwright.testkit;
  exports dev.jobwright.core.internal.output to
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor,
      dev.jobwright.podman,
      dev.jobwright.apptainer,
      dev.jobwright.wi4mpi,
      dev.jobwright.sdk,
      dev.jobwright.cli,
      dev.jobwright.testkit;
  exports dev.jobwright.core.internal.model to
      dev.jobwright.testkit,
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor,
      dev.jobwright.podman,
      dev.jobwright.apptainer,
      dev.jobwright.wi4mpi,
      dev.jobwright.sdk,
      dev.jobwright.cli;
  exports dev.jobwright.core.internal.workflow to
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.condor,
      dev.jobwright.sdk,
      dev.jobwright.testkit;
  exports dev.jobwright.core.internal.host to
      dev.jobwright.testkit,
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor,
      dev.jobwright.cli;
  exports dev.jobwright.core.internal.runs to
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor,
      dev.jobwright.cli;
  exports dev.jobwright.core.internal.check to
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor,
      dev.jobwright.sdk;
  exports dev.jobwright.core.internal.site to
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor;
  exports dev.jobwright.core.internal.importing to
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor,
      dev.jobwright.sdk;
  exports dev.jobwright.core.internal.spi to
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor,
      dev.jobwright.podman,
      dev.jobwright.apptainer,
      dev.jobwright.wi4mpi,
      dev.jobwright.sdk,
      dev.jobwright.cli;
  exports dev.jobwright.core.internal.container to
      dev.jobwright.slurm,
      dev.jobwright.podman,
      dev.jobwright.apptainer,
      dev.jobwright.condor,
      dev.jobwright.wi4mpi,
      dev.jobwright.sdk;
  exports dev.jobwright.core.internal.mpi to
      dev.jobwright.slurm;
  exports dev.jobwright.core.internal.ranks to
      dev.jobwright.slurm;
  exports dev.jobwright.core.internal.launch to
      dev.jobwright.podman,
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor,
      dev.jobwright.wi4mpi;
  exports dev.jobwright.core.internal.nodes to
      dev.jobwright.gridengine,
      dev.jobwright.pbs;
  exports dev.jobwright.core.internal.script to
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor;
  exports dev.jobwright.core.internal.client to
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor,
      dev.jobwright.cli,
      dev.jobwright.testkit;
  exports dev.jobwright.core.internal.logs to
      dev.jobwright.cli;
  exports dev.jobwright.core.internal.usage to
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor;
  exports dev.jobwright.core.internal.staging to
      dev.jobwright.testkit,
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor;
  exports dev.jobwright.core.internal.resume to
      dev.jobwright.sdk,
      dev.jobwright.cli,
      dev.jobwright.testkit;
  exports dev.jobwright.core.internal.fetch to
      dev.jobwright.cli;
  exports dev.jobwright.core.internal.cluster to
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs,
      dev.jobwright.condor,
      dev.jobwright.cli,
      dev.jobwright.testkit;
  exports dev.jobwright.core.internal.batch to
      dev.jobwright.slurm,
      dev.jobwright.gridengine,
      dev.jobwright.pbs;
  exports dev.jobwright.core.internal.recorded to
      dev.jobwright.gridengine,
      dev.jobwright.pbs;
  exports dev.jobwright.core.internal.local to
      dev.jobwright.testkit;
  exports dev.jobwright.core.internal.stage to
      dev.jobwright.cli,
      dev.jobwright.podman,
      dev.jobwright.apptainer;
  exports dev.jobwright.core.internal.image to
      dev.jobwright.cli,
      dev.jobwright.podman,
      dev.jobwright.apptainer,
      dev.jobwright.wi4mpi,
      dev.jobwright.sdk;

  uses dev.jobwright.core.internal.resume.SpecCodec;
  uses dev.jobwright.core.internal.container.ContainerProvider;
  uses dev.jobwright.core.internal.spi.LauncherProvider;
  uses dev.jobwright.core.internal.spi.MpiTranslator;
  uses dev.jobwright.core.internal.spi.SchedulerProvider;

  provides dev.jobwright.core.internal.spi.SchedulerProvider with
      dev.jobwright.core.internal.local.LocalProvider;
  provides dev.jobwright.core.internal.spi.LauncherProvider with
      dev.jobwright.core.internal.launch.MpirunProvider,
      dev.jobwright.core.internal.launch.SrunProvider,
      dev.jobwright.core.internal.launch.TorchrunProvider;
}
