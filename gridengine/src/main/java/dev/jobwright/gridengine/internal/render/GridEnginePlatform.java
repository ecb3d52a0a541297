package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.batch.TaskNumbers;
import dev.jobwright.core.internal.launch.ListedNodes;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.spi.Allocation;
import dev.jobwright.core.internal.spi.EachNode;
import dev.jobwright.core.internal.spi.JobExtent;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.NodeShare;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.spi.Restarts;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.WordPart;
import java.util.Optional;

/** What the shell body needs to know about Grid Engine. */
public record GridEnginePlatform(JobSpec job) implements Platform {
  private static final Restarts WITHOUT_CHECKPOINT =
      new Restarts(
          Restarts.Kind.RESTARTS,
          "export JOBWRIGHT_ATTEMPT=$((${RESTARTED:-0} ? 2 : 1))",
          /* keepsRecord= */ false,
          "");

  private static final class Fixed {
    static final Restarts WITH_CHECKPOINT =
        new Restarts(
            Restarts.Kind.RESTARTS,
            GridEngineDialect.FILES.shell("count-attempts.sh"),
            /* keepsRecord= */ false,
            GridEngineDialect.FILES.shell("restart.sh"));
  }

  @Override
  public String variable(WordPart.Kind kind) {
    return switch (kind) {
      case ARRAY_ID -> "JOBWRIGHT_ARRAY_ID";
      case ARRAY_INDEX -> TaskNumbers.INDEX;
      case NODE_NAME -> "HOSTNAME";
      default -> Jobs.array(job).isPresent() ? "JOBWRIGHT_JOB_ID" : "JOB_ID";
    };
  }

  @Override
  public Launch launch(StepContext step) {
    return nodes().launch(step);
  }

  @Override
  public Optional<Allocation> allocation() {
    return nodes().allocation();
  }

  @Override
  public JobExtent extent(JobSpec unused) {
    return nodes().extent();
  }

  @Override
  public Optional<ShellFunction> nodePosition() {
    return nodes().nodePosition();
  }

  @Override
  public boolean refusesSrun() {
    return true;
  }

  @Override
  public Optional<EachNode> eachNode() {
    return nodes().eachNode();
  }

  @Override
  public NodeShare nodeShare() {
    return nodes().nodeShare();
  }

  @Override
  public boolean endsWithScript() {
    return true;
  }

  @Override
  public Optional<String> forwardedSignal() {
    return job.checkpoint().map(checkpoint -> checkpoint.signal().name());
  }

  @Override
  public Optional<Restarts> restarts() {
    return Optional.of(job.checkpoint().isPresent() ? Fixed.WITH_CHECKPOINT : WITHOUT_CHECKPOINT);
  }

  private ListedNodes nodes() {
    return GridEngineNodes.of(job, /* hidesTaskCount= */ false);
  }
}
