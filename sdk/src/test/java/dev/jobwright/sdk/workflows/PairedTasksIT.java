package dev.jobwright.sdk.workflows;

import static dev.jobwright.contract.SchedulerContract.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.slurm.SlurmScheduler;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What each scheduler needs beyond its own dependencies, for tasks that wait for tasks. */
class PairedTasksIT {
  private static final String ROWS =
      """
      kind: workflow
      defaults: {rows: [{id: "a, b"}, {id: bad}, {id: "$x'"}], env: {ID: "${row.id}"}}
      jobs:
        - {name: first, shell: 'test "$ID" != bad'}
        - name: second
          array: 0-2%1
          after: [{job: first, each: true}]
          env: {ARRAY: "${array.id}"}
          shell: mkdir lock; sleep 1; rmdir lock; echo "$ID" >>seen; echo "$ARRAY" >>ids
        - {name: mend, after: [{job: first, each: true, on: failure}], shell: 'echo "mend $ID" >>seen'}
      """;

  private final TestBed bed = TestBed.open();

  private static Workflow parse(String yaml) {
    return SpecFiles.create().parseWorkflow("w.yaml", yaml);
  }

  /** With aftercorr alone, the first ten tasks would keep Slurm from looking at the eleventh. */
  @Test
  void onSlurmALateRowRunsFirstAndARowThatIsCancelledWhileItWaitsDoesNot() throws Exception {
    Scheduler slurm = SlurmScheduler.create().via(BedHosts.loginNode(bed));
    SubmittedWorkflow run =
        slurm.submit(
            parse(
                """
                defaults: {array: 0-13, command: "true"}
                kind: workflow
                jobs:
                  - {name: first, slurm: {options: {hold: }}}
                  - {name: second, after: [{job: first, each: true}]}
                """));
    try {
      Map<Integer, JobStatus> first = run.job("first").status().tasks();
      Map<Integer, JobStatus> second = run.job("second").status().tasks();

      bed.run("scontrol", "release", first.get(12).id().value()).succeeded();
      assertThat(slurm.job(second.get(12).id()).await(PATIENCE).succeeded()).isTrue();

      slurm.cancel(List.of(first.get(3).id(), first.get(13).id()));
      bed.run("scontrol", "release", run.job("first").id().value().replaceAll("/.*", ""));
      assertThat(run.job("second").await(PATIENCE).tasks())
          .allSatisfy(
              (index, task) ->
                  assertThat(task.state())
                      .as("task %d", index)
                      .isEqualTo(index % 10 == 3 ? JobState.SKIPPED : JobState.SUCCEEDED));
    } finally {
      run.cancel();
    }
  }

  @Test
  void slurmsOwnScriptPairsTheTasks() throws Exception {
    Path script = Renderer.create().render(parse(ROWS), Target.SLURM).writeTo(bed.directory());

    Outcome queued = bed.run("bash", script.toString());

    assertThat(queued.err()).isEmpty();
    queued.succeeded().lines().forEach(line -> bed.awaitSlurm(line.split(" ", -1)[0]));
    assertRowsWereSeen();
  }

  @Test
  void whereSlurmRefusesTheUpdateNoHandlerRunsForAGoodRow() throws Exception {
    Files.createDirectory(bed.directory().resolve("bin"));
    bed.write("bin/scontrol", "#!/bin/sh\n[ $# != 0 ] && exec /usr/bin/scontrol \"$@\"\n");
    String path = "PATH=" + bed.directory().resolve("bin") + ":/usr/bin:/bin";
    Host host =
        Transport.here()
            .through(Copies.plusAll(bed.entrance(false), List.of("env", path)))
            .in(bed.directory().toString());
    SubmittedWorkflow run = SlurmScheduler.create().via(host).submit(parse(ROWS));
    try {
      assertThat(run.warnings())
          .filteredOn(found -> found.severity() == Diagnostic.Severity.WARNING)
          .filteredOn(found -> found.message().contains("could not be paired"))
          .hasSize(2);
      run.job("second").await(PATIENCE);
      assertThat(bed.read("seen").lines()).containsExactlyInAnyOrder("a, b", "$x'");
      assertThat(run.job("mend").status().state()).isEqualTo(JobState.HELD);
    } finally {
      run.cancel();
    }
  }

  @Test
  void aRenderedDagPairsTheTasksAndFailsWithThem() throws Exception {
    Path dag = Renderer.create().render(parse(ROWS), Target.CONDOR).writeTo(bed.directory());

    bed.run("condor_submit_dag", dag.getFileName().toString()).succeeded();
    bed.run("condor_wait", "-wait", "200", dag + ".dagman.log").succeeded();

    assertRowsWereSeen();
    assertThat(bed.read("w.dag.dagman.log")).contains("return value 1)");
  }

  private void assertRowsWereSeen() {
    assertThat(bed.read("seen").lines()).containsExactlyInAnyOrder("a, b", "$x'", "mend bad");
    assertThat(bed.read("ids").lines().distinct()).hasSize(1);
  }
}
