package dev.jobwright.condor.internal.submit;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.Launches;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.spi.JobExtent;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.NodeShare;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.spi.Restarts;
import dev.jobwright.core.internal.spi.Sandbox;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.WordPart;
import java.util.List;
import java.util.Optional;

/**
 * What the shell body needs to know about HTCondor.
 *
 * @param providesContainer whether HTCondor starts the job in an image, which may have no bash
 */
record CondorPlatform(
    boolean providesContainer,
    boolean providesRows,
    List<String> afterSetup,
    Optional<String> forwardedSignal,
    Optional<Sandbox> sandbox)
    implements Platform {
  /** The job's own directory on the node, into which files are moved. */
  static final Word SCRATCH = Word.env("_CONDOR_SCRATCH_DIR", ".");

  static final CondorPlatform PLAIN =
      new CondorPlatform(false, true, List.of(), Optional.empty(), Optional.empty());

  @Override
  public String variable(WordPart.Kind kind) {
    return "JOBWRIGHT_" + kind.name();
  }

  @Override
  public Launch launch(StepContext step) {
    return Launches.withoutScheduler(step);
  }

  /** The id is CLUSTER or CLUSTER.PROCESS. The factor keeps nearby clusters' numbers far apart. */
  @Override
  public JobExtent extent(JobSpec job) {
    String id = variable(WordPart.Kind.JOB_ID);
    // Without a dot, the cluster is added once more, which gives the factor 5563 too.
    // Only the parallel universe gives a job more than one node.
    int nodes = job.resources().nodes().orElse(ResourceMath.nodes(job.resources()).orElse(1));
    boolean several = Jobs.array(job).isPresent();
    return JobExtent.onOneMachine(job.resources())
        .withScriptOnEachOf(nodes)
        .withSerial("(${" + id + "%.*} * " + (several ? 5563 : 5562) + " + ${" + id + "#*.})");
  }

  @Override
  public NodeShare nodeShare() {
    ResourceFiles files = ResourceFiles.of(file -> CondorPlatform.class.getResourceAsStream(file));
    return new NodeShare(Optional.of(ShellFunction.load(files, "slot_memory")), Optional.empty());
  }

  @Override
  public Optional<Word> movedInputs() {
    return Optional.of(SCRATCH);
  }

  @Override
  public Shell shell() {
    return providesContainer ? Shell.POSIX : Shell.BASH;
  }

  /** Outside an image, the wrapper waits for a whole process group instead. */
  @Override
  public boolean endsWithScript() {
    return providesContainer;
  }

  @Override
  public Optional<Restarts> restarts() {
    return Optional.of(CheckpointCommands.restarts());
  }

  @Override
  public boolean transfersAndRetries() {
    return true;
  }
}
