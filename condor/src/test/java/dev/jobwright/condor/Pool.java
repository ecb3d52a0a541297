package dev.jobwright.condor;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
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

  /** The pool's second schedd. */
  static final String FAR = "far@test";

  final TestBed bed = TestBed.open();

  /** A new scheduler, which shares nothing with earlier ones. Commands in the folder come first. */
  CondorScheduler scheduler(String... variables) {
    return at(CondorSite.builder(), variables);
  }

  /** The same, at a site with these settings. */
  CondorScheduler at(CondorSite.Builder settings, String... variables) {
    List<String> prefix =
        Copies.plusAll(enter(), List.of("env", "PATH=" + bed.directory() + ":/usr/bin:/bin"));
    return CondorScheduler.at(site(settings)).via(host(Copies.plusAll(prefix, List.of(variables))));
  }

  CondorScheduler overSsh() {
    return CondorScheduler.create().via(host(enter()).overSsh("head", List.of()));
  }

  CondorScheduler overSsh(CondorSite.Builder settings) {
    return CondorScheduler.at(site(settings)).via(host(enter()).overSsh("head", List.of()));
  }

  /** A scheduler that knows of no run, as one in another process and directory would. */
  CondorScheduler stranger(String... variables) {
    bed.run("mkdir", "-p", "elsewhere").succeeded();
    List<String> path = List.of("env", "STRANGER=1", "PATH=" + bed.directory() + ":/usr/bin:/bin");
    Transport host = host(Copies.plusAll(Copies.plusAll(enter(), path), List.of(variables)));
    return CondorScheduler.create().via(host.in(bed.directory() + "/elsewhere"));
  }

  void restore(String command) {
    bed.run("rm", command).succeeded();
  }

  /** Waits without asking a scheduler, which would remember the end. */
  void awaitHistory(SubmittedJob job) {
    TestBed.await(
        job + " to leave the queue",
        () -> bed.run("condor_q", job.id().value(), "-af", "ProcId").succeeded().isEmpty());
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

  private static Site site(CondorSite.Builder settings) {
    return Site.unknown().toBuilder().with(settings.build()).build();
  }

  private Transport host(List<String> prefix) {
    return Transport.here().through(prefix).in(bed.directory().toString());
  }

  private static List<String> enter() {
    return List.of(Project.root().resolve("testbed/testbed").toString(), "run");
  }
}
