package dev.jobwright.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.TestBed;
import java.util.List;

/** What the Slurm tests share. */
final class Samples {
  private Samples() {}

  static JobSpec.Builder job(Step... steps) {
    return JobSpec.builder("test")
        .steps(steps.length == 0 ? List.of(Step.of("true")) : List.of(steps));
  }

  static Step srun(String program, String... args) {
    return Step.builder(program).args(args).launcher(Launcher.SRUN).build();
  }

  static String script(JobSpec.Builder job) {
    return Slurm.create().batch(job.build()).main().text();
  }

  /** Each error and warning as "severity field code". */
  static List<String> findings(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .filter(found -> found.severity() != Diagnostic.Severity.NOTE)
        .map(
            found ->
                Spelling.of(found.severity().name()) + " " + found.field() + " " + found.code())
        .toList();
  }

  static List<String> findings(JobSpec.Builder job) {
    return findings(Slurm.create().check(job.build()));
  }

  /** A site that states only the version of the bed's Slurm. */
  static Site siteOf(TestBed bed) {
    String version = bed.run("sbatch", "--version").succeeded().strip().replaceAll(".* ", "");
    return Site.builder("bed").version("slurm", version).build();
  }

  /** A job's record, or a part of one, without the ways in which versions of Slurm differ. */
  static String inAnyVersion(String record) {
    return record
        .replaceAll("gres[/:]", "")
        .replace("TresPerTask=gpu=", "TresPerTask=gpu:")
        .replace("OverSubscribe=NO Exclusive=NO ", "OverSubscribe=OK ");
  }

  /** Checks the script with ShellCheck, submits it, and returns the job's id. */
  static String submit(TestBed bed, JobSpec.Builder job, String... options) {
    String script = script(job);
    Processes.assertPassesShellCheck(script);
    return bed.sbatch(script, options);
  }

  /** Runs the job to success and returns its log. */
  static String output(TestBed bed, JobSpec.Builder job) {
    return output(bed, script(job));
  }

  static String output(TestBed bed, String script) {
    Processes.assertPassesShellCheck(script);
    String id = bed.sbatch(script);
    String end = bed.awaitSlurm(id);
    String log = bed.read("slurm-" + id + ".out");
    assertThat(end).as("%s%n%s", script, log).isEqualTo("COMPLETED 0:0");
    // On a busy machine, srun says that a step had to wait for the one before it to be cleaned up.
    return log.replaceAll("srun: (Step created for|Job \\d+ step creation) .*\n", "");
  }
}
