package dev.jobwright.benchmarks;

import dev.jobwright.condor.CondorScheduler;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.gridengine.GridEngineScheduler;
import dev.jobwright.pbs.PbsScheduler;
import dev.jobwright.slurm.SlurmScheduler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What one query of many jobs' status starts on a host. Half of the jobs wait, and half have
 * succeeded. The scheduler's commands and ssh are stand-ins: see {@code stand-in.sh}.
 *
 * @param commands the calls of the scheduler's own programs
 * @param programs those of all others, such as awk
 */
record PollCount(long logins, long commands, long programs) {
  static final List<String> SCHEDULERS = List.of("slurm", "gridengine", "pbs", "condor");

  private static final List<String> COMMANDS =
      List.of(
          "squeue", "sacct", "qstat", "qacct", "condor_q", "condor_history", "condor_config_val");

  /** No other is on the PATH, so a query cannot start one that is not counted. */
  private static final List<String> PROGRAMS =
      List.of("awk cat grep head id rm sed sh tac timeout tr wc xargs".split(" ", -1));

  private static final int FIRST_NUMBER = 10_000_000;

  /** Polls so many jobs, with this empty folder as the host's home. */
  static PollCount of(String scheduler, int jobs, Path home) throws IOException {
    List<JobId> ids = new ArrayList<>();
    List<String> waiting = new ArrayList<>();
    List<String> ended = new ArrayList<>();
    for (int i = 0; i < jobs; i++) {
      String number = Integer.toString(FIRST_NUMBER + i);
      ids.add(JobId.of(scheduler, number));
      (hasEnded(i) ? ended : waiting).add(number);
      if (scheduler.equals("gridengine") || scheduler.equals("pbs")) {
        writeRecord(home.resolve("jobwright/" + scheduler + "-default/" + number), hasEnded(i));
      }
    }
    Files.write(home.resolve("waiting"), waiting);
    Files.write(home.resolve("ended"), ended);

    Map<JobId, JobStatus> statuses = connect(scheduler, host(home)).status(ids);

    for (int i = 0; i < jobs; i++) {
      JobStatus status = Objects.requireNonNull(statuses.get(ids.get(i)));
      if (status.state() != (hasEnded(i) ? JobState.SUCCEEDED : JobState.PENDING)) {
        throw new IllegalStateException("the status is wrong: " + status);
      }
    }
    List<String> calls = Files.readAllLines(home.resolve("calls"));
    return new PollCount(
        calls.stream().filter("ssh"::equals).count(),
        calls.stream().filter(COMMANDS::contains).count(),
        calls.stream().filter(PROGRAMS::contains).count());
  }

  @Override
  public String toString() {
    return logins + " + " + commands + " + " + programs;
  }

  private static boolean hasEnded(int job) {
    return job % 2 == 1;
  }

  private static void writeRecord(Path folder, boolean hasEnded) throws IOException {
    Files.createDirectories(folder);
    Files.writeString(folder.resolve("job"), "name fit\nqueued 5\n");
    if (hasEnded) {
      Files.writeString(folder.resolve("task.job"), "start 6\nend 7\nstatus 0\nsucceeded 1\n");
    }
  }

  private static Host host(Path home) throws IOException {
    Path bin = Files.createDirectory(home.resolve("bin"));
    Path standIn = home.resolve("stand-in.sh");
    Files.writeString(
        standIn,
        ResourceFiles.of(file -> PollCount.class.getResourceAsStream(file)).text("stand-in.sh"));
    standIn.toFile().setExecutable(true);
    for (String name :
        Stream.of(COMMANDS, PROGRAMS, List.of("ssh")).flatMap(List::stream).toList()) {
      Files.createSymbolicLink(bin.resolve(name), standIn);
    }
    Files.createSymbolicLink(bin.resolve("bash"), Path.of("/bin/bash"));
    // What the machine's own profile starts is not ours, and may change the PATH.
    Files.writeString(home.resolve(".bash_profile"), "PATH=$HOME/bin\n");
    return Transport.here()
        .through(
            List.of(
                "env",
                "-i",
                "HOME=" + home,
                "XDG_STATE_HOME=" + home,
                "SGE_ROOT=" + home,
                "PBS_SERVER=default",
                "REAL_PATH=" + System.getenv("PATH"),
                "PATH=" + bin))
        .overSsh("stand-in", List.of())
        .in(home.toString());
  }

  private static Scheduler connect(String scheduler, Host host) {
    return switch (scheduler) {
      case "slurm" -> SlurmScheduler.create().via(host);
      case "gridengine" -> GridEngineScheduler.create().via(host);
      case "pbs" -> PbsScheduler.create().via(host);
      default -> CondorScheduler.create().via(host);
    };
  }
}
