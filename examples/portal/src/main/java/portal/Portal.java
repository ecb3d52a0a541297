package portal;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ResumeOption;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.Schedulers;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.Usage;
import dev.jobwright.sdk.Sites;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.NullMarked;

/**
 * The back end of a small science portal. It keeps no state: after a crash, the same order is given
 * again, and the key finds its job.
 */
@NullMarked
final class Portal {
  private static final Memory FIRST_MEMORY = Memory.ofMebibytes(128);
  private static final int MOST_DOUBLINGS = 3;
  private static final Duration PATIENCE = Duration.ofDays(1);

  private final Host host;
  private final Scheduler scheduler;
  private final String image;
  private final PrintStream out;

  Portal(Host host, Scheduler scheduler, String image, PrintStream out) {
    this.host = host;
    this.scheduler = scheduler;
    this.image = image;
    this.out = out;
  }

  public static void main(String[] args) throws InterruptedException, TimeoutException {
    if (args.length != 5) {
      System.err.println("usage: Portal SITE IMAGE ORDER INPUT RESULTS");
      System.exit(2);
    }
    Site site = Sites.create().find(args[0]);
    Host host = site.host().in("portal");
    Portal portal = new Portal(host, Schedulers.at(site, host), args[1], System.out);
    System.exit(portal.process(args[2], Path.of(args[3]), Path.of(args[4])) ? 0 : 1);
  }

  /** Counts the words of the input on the cluster. Returns whether the result has been fetched. */
  boolean process(String order, Path input, Path results)
      throws InterruptedException, TimeoutException {
    JobSpec spec = job(order);
    host.upload(input, input(order));
    SubmittedJob job = scheduler.submitOnce(order, spec);
    for (int doublings = 0; ; doublings++) {
      out.println("following " + job.id());
      JobStatus end = job.follow(PATIENCE, chunk -> out.print(chunk.text()));
      Usage usage = job.usage();
      report(end, usage);
      if (!usage.cause().equals(Optional.of(FailureCause.MEMORY)) || doublings == MOST_DOUBLINGS) {
        break;
      }
      job = scheduler.resume(job.id(), ResumeOption.GROW).job(spec.name());
    }
    if (!job.status().succeeded()) {
      return false;
    }
    job.fetch(results).forEach(file -> out.println("fetched " + file));
    host.delete(input(order));
    return true;
  }

  JobSpec job(String order) {
    if (!order.matches("\\w[\\w-]*")) {
      throw new IllegalArgumentException(
          "An order's name becomes a file's, so it cannot be " + order);
    }
    String output = order + ".counts";
    return JobSpec.builder("count-" + order)
        .memory(FIRST_MEMORY)
        .timeLimit(Duration.ofMinutes(10))
        .container(ContainerSpec.builder(image).build())
        .step(Step.of("count-words", input(order), output))
        .inputFile(input(order))
        .outputFile(output)
        .build();
  }

  private static String input(String order) {
    return order + ".txt";
  }

  private void report(JobStatus status, Usage usage) {
    out.println(status);
    usage.cause().ifPresent(cause -> out.println("  cause: " + cause));
    usage.elapsed().ifPresent(time -> out.println("  seconds: " + time.toSeconds()));
    usage.cpuTime().ifPresent(time -> out.println("  CPU seconds: " + time.toSeconds()));
    usage.peakMemory().ifPresent(peak -> out.println("  peak MiB: " + peak.toMebibytes()));
  }
}
