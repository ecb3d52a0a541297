package dev.jobwright.condor;

import static dev.jobwright.condor.Pool.held;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.testsupport.TestBed;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is reported when a submit program fails, before or after it has queued the job. */
class SubmissionIT {
  private final Pool pool = new Pool();
  private final TestBed bed = pool.bed;
  private final CondorScheduler scheduler = pool.scheduler();
  private final Workflow workflow = Workflow.builder("flow").job(held("only").build()).build();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "real \"$@\" >/dev/null; kill -KILL $$",
        "real \"$@\"; exit 1",
        "real \"$@\" >/dev/null; echo 'ERROR: accounting is down' >&2; exit 1",
        "real \"$@\" >/dev/null",
        "real \"$@\"; printf '%s\\n' 'Remaining core hours:' 4000 '1.5 - 2.5'"
      })
  void whatIsQueuedIsReportedOnce(String wrapper) {
    pool.intercept("condor_submit", wrapper);
    SubmittedJob job = scheduler.submit(held("wrapped").build());
    pool.restore("condor_submit");
    pool.intercept("condor_submit_dag", wrapper);
    SubmittedWorkflow run = scheduler.submit(workflow);
    List<String> queued = queued();
    job.cancel();
    run.cancel();

    assertThat(queued)
        .containsExactly(job.id().value(), run.job("only").id().value().replace("/only", ""));
  }

  @Test
  void aJobThatHasLeftTheQueueAlreadyIsFoundInTheHistory() {
    pool.intercept(
        "condor_submit",
        """
        id=$(real "$@"); id=${id%%.*}; echo "$id" >id; condor_rm "$id" >/dev/null
        while [[ $(condor_q "$id" -af ProcId) ]]; do sleep 0.2; done; exit 1\
        """);

    assertThat(scheduler.submit(held("gone").build()).id().value())
        .isEqualTo(bed.read("id").strip());
  }

  @Test
  void withoutALookAWrappersErrorLeavesItInDoubt() {
    pool.intercept("condor_submit", "echo 'ERROR: accounting is down' >&2; exit 1");
    pool.intercept("condor_q", "echo 'Service is under maintenance'");

    assertThatThrownBy(() -> scheduler.submit(held("doubt").build()))
        .isInstanceOfSatisfying(
            SubmissionException.class, failure -> assertThat(failure.isUncertain()).isTrue());
  }

  @Test
  void aWorkflowThatWasNotQueuedCanBeSubmittedAgainUnderItsKey() {
    pool.intercept("condor_submit_dag", "real -no_submit \"$@\" >/dev/null; exit 1");
    assertThatThrownBy(() -> scheduler.submitOnce("key", workflow))
        .hasMessageContaining("was not queued");
    pool.restore("condor_submit_dag");

    SubmittedWorkflow run = scheduler.submitOnce("key", workflow);
    List<String> queued = queued();
    run.cancel();

    assertThat(queued).hasSize(1);
  }

  private List<String> queued() {
    String ours = "JobwrightFolder =!= undefined && Iwd == \"" + bed.directory() + "\"";
    return bed.run("condor_q", "-constraint", ours, "-af", "ClusterId")
        .succeeded()
        .lines()
        .sorted(Comparator.comparing(Integer::valueOf))
        .toList();
  }
}
