package dev.jobwright.sdk.internal.format;

import dev.jobwright.condor.CondorOptions;
import dev.jobwright.condor.CondorSite;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Binding;
import dev.jobwright.core.Checkpoint;
import dev.jobwright.core.ContainerSite;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.CountRange;
import dev.jobwright.core.Debugger;
import dev.jobwright.core.ForgeSite;
import dev.jobwright.core.GpuCatalog;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobCondition;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Mount;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.MpiSite;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Secret;
import dev.jobwright.core.Setup;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.SiteRule;
import dev.jobwright.core.Step;
import dev.jobwright.core.Threads;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.Torchrun;
import dev.jobwright.core.Word;
import dev.jobwright.gridengine.GridEngineOptions;
import dev.jobwright.gridengine.GridEngineSite;
import dev.jobwright.pbs.PbsOptions;
import dev.jobwright.pbs.PbsSite;
import dev.jobwright.sdk.internal.format.common.ResourcesFormat;
import dev.jobwright.sdk.internal.format.job.SecretFormat;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.SlurmSite;
import dev.jobwright.slurm.SlurmStep;
import java.util.List;

/** The parts of a job or site that can stand alone, each with the codec of its key in a file. */
public final class Parts {
  /** One type of part. */
  public record Part<T>(Class<T> type, Codec<T> codec) {}

  public static final Codec<Resources> RESOURCES = ResourcesFormat.withGpus();

  public static final List<Part<?>> ALL =
      List.of(
          new Part<>(Word.class, Codecs.WORD),
          new Part<>(Memory.class, ResourcesFormat.SIZE),
          new Part<>(TimeLimit.class, ResourcesFormat.TIME),
          new Part<>(Resources.class, RESOURCES),
          new Part<>(Secret.class, SecretFormat.SECRET),
          under(GpuRequest.class, Kind.JOB, "gpus"),
          under(ArraySpec.class, Kind.JOB, "array"),
          under(OutputFile.class, Kind.JOB, "files", "out"),
          under(Checkpoint.class, Kind.JOB, "checkpoint"),
          under(ContainerSpec.class, Kind.JOB, "container"),
          under(Mount.class, Kind.JOB, "container", "mounts"),
          under(SlurmOptions.class, Kind.JOB, "slurm"),
          under(CondorOptions.class, Kind.JOB, "condor"),
          under(PbsOptions.class, Kind.JOB, "pbs"),
          under(GridEngineOptions.class, Kind.JOB, "gridengine"),
          under(Setup.class, Kind.JOB, "setup"),
          under(Step.class, Kind.JOB, "steps"),
          under(Launcher.class, Kind.JOB, "steps", "launcher"),
          under(Torchrun.class, Kind.JOB, "steps", "torchrun"),
          under(Threads.class, Kind.JOB, "steps", "threads"),
          under(Binding.class, Kind.JOB, "steps", "bind"),
          under(Mpi.class, Kind.JOB, "steps", "mpi"),
          under(MpiTranslation.class, Kind.JOB, "steps", "translate"),
          under(Debugger.class, Kind.JOB, "steps", "debugger"),
          under(SlurmStep.class, Kind.JOB, "steps", "slurm"),
          under(NodeGroup.class, Kind.SITE, "nodes"),
          under(SiteQueue.class, Kind.SITE, "queues"),
          under(SiteRule.class, Kind.SITE, "rules"),
          under(JobCondition.class, Kind.SITE, "rules", "when"),
          under(CountRange.class, Kind.SITE, "rules", "when", "nodes"),
          under(GpuCatalog.class, Kind.SITE, "gpuCatalog"),
          under(SlurmSite.class, Kind.SITE, "slurm"),
          under(CondorSite.class, Kind.SITE, "condor"),
          under(PbsSite.class, Kind.SITE, "pbs"),
          under(GridEngineSite.class, Kind.SITE, "gridengine"),
          under(MpiSite.class, Kind.SITE, "mpi"),
          under(ContainerSite.class, Kind.SITE, "containers"),
          under(ForgeSite.class, Kind.SITE, "forge"));

  private Parts() {}

  @SuppressWarnings("unchecked") // A test reads and writes a value of each type.
  private static <T> Part<T> under(Class<T> type, Kind kind, String... keys) {
    return new Part<>(type, Codec.lazy(() -> (Codec<T>) Codecs.under(kind.format().codec(), keys)));
  }
}
