package dev.jobwright.condor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.testsupport.Processes;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DagTest {
  private static JobSpec.Builder job(String name) {
    return JobSpec.builder(name).step(Step.of("/bin/true"));
  }

  private static Artifacts render(Workflow.Builder workflow) {
    return Condor.create().batch(workflow.build());
  }

  private static String file(Artifacts files, String name) {
    return files.files().stream().filter(f -> f.name().equals(name)).findAny().orElseThrow().text();
  }

  @Test
  void writesADiamondAsAnExpertWould() {
    Artifacts files =
        render(
            Workflow.builder("my pipeline")
                .job(job("prepare").stdout("logs/prepare.out").build())
                .job(job("fit").retries(2).build(), "prepare")
                .job(job("fit.v2").build(), "prepare")
                .job(job("report").build(), "fit", "fit.v2"));

    assertThat(files.main().text())
        .isEqualTo(
            """
            ENV GET HOME

            JOB prepare prepare.sub
            JOB fit fit.sub
            RETRY fit 2 UNLESS-EXIT -1002
            # The job "fit.v2"
            JOB fit_v2 fit_v2.sub
            JOB report report.sub

            PARENT prepare CHILD fit fit_v2
            PARENT fit fit_v2 CHILD report
            """);
    assertThat(files.files())
        .extracting(Artifact::name)
        .containsExactly("my_pipeline.dag", "prepare.sub", "fit.sub", "fit_v2.sub", "report.sub");
    assertThat(files.directories()).containsExactly("logs");
    assertThat(file(files, "fit.sub")).doesNotContain("max_retries");
  }

  @Test
  void anArrayRetriesItsTasksAndKeepsItsThrottle() {
    Artifacts files =
        render(
            Workflow.builder("w").job(job("a").array(ArraySpec.parse("0-9%2")).retries(1).build()));

    assertThat(files.main().text()).isEqualTo("CONFIG w.dag.config\nENV GET HOME\n\nJOB a a.sub\n");
    assertThat(file(files, "a.sub")).contains("max_retries", "max_materialize");
    assertThat(files.warnings()).extracting(Diagnostic::field).contains("jobs[0].array");
  }

  @Test
  void reportsTheErrorsOfAllJobsUnderTheirPositions() {
    CondorOptions twoQueues =
        CondorOptions.builder()
            .command(NativeCommand.queue("1"))
            .command(NativeCommand.queue("2"))
            .build();
    Workflow.Builder workflow =
        Workflow.builder("w")
            .job(JobSpec.builder("idle").build())
            .job(job("two").with(twoQueues).build());

    assertThat(Condor.create().check(workflow.build()))
        .filteredOn(Diagnostic::isError)
        .extracting(Diagnostic::field)
        .containsExactlyInAnyOrder("jobs[0].steps", "jobs[1].condor.commands.queue");
  }

  @Test
  void aHundredThousandJobsFitInHalfAGigabyte(@TempDir Path folder) {
    String printed =
        Processes.run(
                folder,
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                LargeDag.class.getName())
            .succeeded();

    assertThat(printed).isEqualTo("200001 files, 100000 nodes, 99999 edges");
  }

  /** A chain in which each job has a wrapper, and a name that collides with all others. */
  static final class LargeDag {
    private LargeDag() {}

    public static void main(String[] args) {
      Workflow.Builder chain = Workflow.builder("chain");
      IntFunction<String> name = i -> "job " + Character.toString(0x20000 + i);
      for (int i = 0; i < 100_000; i++) {
        JobSpec job =
            JobSpec.builder(name.apply(i)).step(Step.shell("echo " + i)).retries(1).build();
        chain.job(job, i == 0 ? List.of() : List.of(name.apply(i - 1)));
      }
      Artifacts files = render(chain);
      System.out.print(
          files.files().stream().map(Artifact::name).distinct().count()
              + " files, "
              + files.main().text().lines().filter(line -> line.startsWith("JOB ")).count()
              + " nodes, "
              + files.main().text().lines().filter(line -> line.startsWith("PARENT ")).count()
              + " edges");
    }
  }

  @Test
  void aJobThatReadsItsAttemptInAVariableIsNotRetriedByDagman() {
    JobSpec job = JobSpec.builder("j").retries(2).step(Step.of("x")).build();
    JobSpec counting = job.toBuilder().env("ATTEMPT", Word.jobAttempt()).build();

    assertThat(Condor.create().batch(Workflow.builder("w").job(job).build()).main().text())
        .contains("RETRY");
    assertThat(Condor.create().batch(Workflow.builder("w").job(counting).build()).main().text())
        .doesNotContain("RETRY");
  }
}
