package dev.jobwright.testkit;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.local.LocalProvider;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SubmittedJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A JUnit 5 extension that runs jobs under this machine's bash, in a folder that is new for each
 * test and removed after it.
 *
 * <pre>{@code
 * @RegisterExtension final JobRunner jobs = JobRunner.create();
 *
 * @Test
 * void loadsItsModule() {
 *   StandIn module = jobs.standIn("module");
 *   assertThat(jobs.run(job)).succeeded();
 *   assertThat(module.calls()).containsExactly(List.of("load", "gcc"));
 * }
 * }</pre>
 *
 * Keep it in an instance field if tests run in parallel.
 */
public final class JobRunner implements BeforeEachCallback, AfterEachCallback {
  private final Site site;
  private final Map<String, StandIn> standIns = new TreeMap<>();
  private final Map<String, String> environment = new TreeMap<>();
  private Duration timeout = Duration.ofMinutes(1);
  private @Nullable Path root;

  private JobRunner(Site site) {
    this.site = Objects.requireNonNull(site, "site");
  }

  /** For any machine. */
  public static JobRunner create() {
    return at(Site.unknown());
  }

  /** With this site's set-up and settings. */
  public static JobRunner at(Site site) {
    return new JobRunner(site);
  }

  /** From now on this runner cancels a job and fails the test after this time, not one minute. */
  public JobRunner timingOutAfter(Duration timeout) {
    this.timeout = Objects.requireNonNull(timeout, "timeout");
    return this;
  }

  /**
   * From now on this runner's jobs are submitted with this variable set, as a user's login or a
   * scheduler would set it.
   */
  public JobRunner env(String name, String value) {
    if (!name.matches("[A-Za-z_]\\w*")) {
      throw new IllegalArgumentException("\"" + name + "\" is not the name of a variable");
    }
    environment.put(name, Objects.requireNonNull(value, "value"));
    return this;
  }

  /** The folder in which jobs start. Put their input here. */
  public Path directory() {
    return root().resolve("work");
  }

  /**
   * Replaces a program, or a shell function such as {@code module}, for this test's jobs. A path
   * such as {@code ./solver} is made in {@link #directory()}; for an absolute one, nothing is put
   * at that path. The stand-in records its calls and succeeds, until told otherwise.
   */
  public StandIn standIn(String program) {
    return standIns.computeIfAbsent(program, name -> StandIn.install(name, root(), directory()));
  }

  /**
   * A {@linkplain StandIn#launching() launching} {@code mpirun} that identifies itself as this
   * MPI's.
   */
  public StandIn standInMpirun(Mpi.Implementation implementation) {
    String name =
        switch (implementation) {
          case MPC -> "mpcrun";
          case CRAY_MPICH -> "mpiexec";
          case OPEN_MPI, MPICH, INTEL_MPI -> "mpirun";
        };
    return standIn(name)
        .launching()
        .withVersion(
            switch (implementation) {
              case OPEN_MPI -> "mpirun (Open MPI)";
              case INTEL_MPI -> "Intel(R) MPI Library";
              case CRAY_MPICH -> "mpiexec version 1";
              case MPICH, MPC -> "HYDRA";
            });
  }

  /**
   * Runs a job to its end, whether it succeeds or fails.
   *
   * @throws RefusedException if the job has errors
   */
  public JobResult run(JobSpec job) {
    SubmittedJob running =
        LocalProvider.leavingNoTrace(
                site,
                StandIn.templates(standIns.keySet(), root(), directory()),
                host(),
                root().resolve("records").toString())
            .submit(new StandInSteps(standIns, directory()).apply(job));
    try {
      JobStatus end = running.await(timeout);
      Optional<String> errors =
          job.stderr()
              .filter(log -> !job.stderr().equals(job.stdout()))
              .map(log -> running.stderr());
      return JobResult.of(end, running.stdout(), errors, directory());
    } catch (TimeoutException e) {
      String output = running.stdout();
      stop(running);
      throw new AssertionError(
          job.name() + " did not end within " + timeout + ". Its output:\n" + output, e);
    } catch (InterruptedException e) {
      stop(running);
      Thread.currentThread().interrupt();
      throw new AssertionError("interrupted while " + job.name() + " ran", e);
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    root = Files.createTempDirectory("jobwright-test").toRealPath();
    Files.createDirectory(directory());
    standIns.clear();
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    if (root == null) {
      return;
    }
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    } finally {
      root = null;
    }
  }

  private Host host() {
    List<String> command = new ArrayList<>(List.of("env"));
    environment.forEach((name, value) -> command.add(name + "=" + value));
    return Transport.here().through(command).in(directory().toString());
  }

  /** Waits, so that nothing still writes into the folder when it is removed. */
  private static void stop(SubmittedJob running) {
    running.cancel();
    running.future().join();
  }

  private Path root() {
    if (root == null) {
      throw new IllegalStateException(
          "No test is running. Keep the JobRunner in a field with @RegisterExtension.");
    }
    return root;
  }
}
