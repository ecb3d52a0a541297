package dev.jobwright.core.internal.script;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.JobExtent;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;

/** The lines that set the job's size, first node and port, as far as the job reads them. */
final class JobValues {
  /**
   * The ports end below PyTorch's defaults (29400, 29500), Kubernetes' node ports (from 30000), and
   * those that Linux gives to outgoing connections (from 32768).
   */
  private static final int FIRST_PORT = 20000;

  private static final int PORTS = 9000;

  private JobValues() {}

  /** The body below those lines. It has to be finished, since it decides what is read. */
  static ShellBody above(ShellBody body, RenderContext context) {
    List<String> lines = new ArrayList<>(0);
    for (WordPart.Kind kind : JobExtent.REFERENCES) {
      if (context.words().hasRead(kind)) {
        String name = context.words().variable(kind);
        String value = context.quote("resources", value(kind, context));
        // ShellCheck minds a command's output in an export, which would hide its status.
        lines.add(
            value.matches("(?s).*\\$\\([^(].*")
                ? name + "=" + value + "\nexport " + name
                : "export " + name + "=" + value);
      }
    }
    return lines.isEmpty() ? body : body.between(lines, List.of());
  }

  private static Word value(WordPart.Kind kind, RenderContext context) {
    JobExtent extent = context.platform().extent(context.job());
    return switch (kind) {
      case JOB_NODES -> extent.nodes();
      case JOB_TASKS -> extent.tasks();
      case JOB_CPUS_PER_TASK -> extent.cpusPerTask();
      case JOB_FIRST_NODE -> firstNode(extent, context);
      default -> port(extent, context);
    };
  }

  private static Word firstNode(JobExtent extent, RenderContext context) {
    if (extent.scriptOnEachNode()) {
      context
          .report()
          .error(
              CoreCode.UNSUPPORTED,
              "resources.nodes",
              "each node runs the whole job here, and is not told ${job.firstNode}",
              "ask for one node, or let the nodes find each other through a shared file");
    }
    return extent.firstNode();
  }

  private static Word port(JobExtent extent, RenderContext context) {
    // Some targets set the job's id only if it is read.
    context.words().resolve("resources", Word.jobId());
    String serial = extent.serial().orElseGet(() -> checksumOfId(context));
    return Words.shell("$((" + FIRST_PORT + " + " + serial + " % " + PORTS + "))");
  }

  /** The index is added afterwards, so that tasks of one array never share a port by chance. */
  private static String checksumOfId(RenderContext context) {
    String sum =
        "$(echo " + context.quote("resources", Word.arrayId()) + " | cksum | cut -d' ' -f1)";
    return Jobs.array(context.job()).isEmpty()
        ? sum
        : "(" + sum + " + " + context.words().variable(WordPart.Kind.ARRAY_INDEX) + ")";
  }
}
