package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.batch.TaskNumbers;
import dev.jobwright.core.internal.nodes.ListedNodes;
import dev.jobwright.core.internal.nodes.ListedPlatform;
import dev.jobwright.core.internal.spi.Restarts;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.pbs.PbsOptions;
import java.util.Optional;

/** What the shell body needs to know about PBS. */
public record PbsPlatform(JobSpec job) implements ListedPlatform {
  static final String COUNTING = PbsDialect.FILES.shell("count-attempts.sh");
  private static final String RERUN = PbsDialect.FILES.shell("rerun.sh");

  /** PBS's own ids hold brackets and a host's name, so start.ftl derives these. */
  @Override
  public String variable(WordPart.Kind kind) {
    return switch (kind) {
      case ARRAY_ID -> "JOBWRIGHT_ARRAY_ID";
      case ARRAY_INDEX -> TaskNumbers.INDEX;
      case NODE_NAME -> "HOSTNAME";
      default -> "JOBWRIGHT_JOB_ID";
    };
  }

  @Override
  public boolean hidesTaskCount() {
    PbsOptions options = PbsExtensions.options(job);
    return options.resources().containsKey("select")
        || options.resources().containsKey("mpiprocs")
        || options.chunkResources().containsKey("mpiprocs");
  }

  /** A count that the job gives natively is its own choice. */
  @Override
  public boolean setsThreads() {
    PbsOptions options = PbsExtensions.options(job);
    return !options.chunkResources().containsKey("ompthreads")
        && !options.resources().containsKey("ompthreads")
        && !options.resources().getOrDefault("select", "").contains("ompthreads=");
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
    // With a checkpoint, the top of the script counts, since the logs depend on it.
    String counting = job.checkpoint().isPresent() ? "" : COUNTING;
    return Optional.of(new Restarts(Restarts.Kind.RESTARTS, counting, false, RERUN));
  }

  @Override
  public ListedNodes nodes() {
    return PbsNodes.of(job, hidesTaskCount());
  }
}
