package dev.jobwright.condor;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.time.Duration;
import java.util.List;

/** The test bed's pool, reached so that a test can stand in for its commands. */
final class Pool {
  static final Duration PATIENCE = Duration.ofMinutes(4);

  final TestBed bed = TestBed.open();

  /** A new scheduler, which shares nothing with earlier ones. Commands in the folder come first. */
  CondorScheduler scheduler(String... variables) {
    List<String> prefix =
        Copies.plusAll(enter(), List.of("env", "PATH=" + bed.directory() + ":/usr/bin:/bin"));
    return CondorScheduler.create().via(host(Copies.plusAll(prefix, List.of(variables))));
  }

  CondorScheduler overSsh() {
    return CondorScheduler.create().via(host(enter()).overSsh("head", List.of()));
  }

  /** Puts shell code in the place of a command. In it, {@code real} runs the command itself. */
  void intercept(String command, String code) {
    bed.write(command, "#!/bin/bash\nreal() { /usr/bin/" + command + " \"$@\"; }\n" + code + "\n");
  }

  static JobSpec.Builder shell(String name, String code) {
    return JobSpec.builder(name).step(Step.shell(code));
  }

  static JobSpec.Builder held(String name) {
    return shell(name, "echo released")
        .with(CondorOptions.builder().command("hold", "true").build());
  }

  static void awaitState(SubmittedJob job, JobState state) {
    TestBed.await(job + " to be " + state, () -> job.status().state() == state);
  }

  private Transport host(List<String> prefix) {
    return Transport.here().through(prefix).in(bed.directory().toString());
  }

  private static List<String> enter() {
    return List.of(Project.root().resolve("testbed/testbed").toString(), "run");
  }
}
