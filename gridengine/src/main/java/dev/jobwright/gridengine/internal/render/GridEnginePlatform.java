package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.batch.TaskNumbers;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.nodes.ListedNodes;
import dev.jobwright.core.internal.nodes.ListedPlatform;
import dev.jobwright.core.internal.spi.Restarts;
import dev.jobwright.core.internal.word.WordPart;
import java.util.Optional;

/** What the shell body needs to know about Grid Engine. */
public record GridEnginePlatform(JobSpec job) implements ListedPlatform {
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

  @Override
  public ListedNodes nodes() {
    return GridEngineNodes.of(job, /* hidesTaskCount= */ false);
  }
}
