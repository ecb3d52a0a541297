package dev.jobwright.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.jobwright.core.internal.workflow.WorkflowGraph;
import org.junit.jupiter.api.Test;

class WorkflowTest {
  private static JobSpec job(String name) {
    return JobSpec.builder(name).step(Step.of("true")).build();
  }

  @Test
  void ordersJobsAfterTheirParentsAndOtherwiseAsWritten() {
    Workflow workflow =
        Workflow.builder("w")
            .job(job("c"), "b", "b")
            .job(job("a"))
            .job(job("b"), "a")
            .job(job("d"))
            .build();

    assertThat(WorkflowGraph.of(workflow).order()).containsExactly(1, 2, 0, 3);
    assertThat(workflow.jobs().get(0).after()).containsExactly("b");
    assertThat(workflow.toBuilder().build()).isEqualTo(workflow);
  }

  @Test
  void reportsRepeatedNamesUnknownNamesAndCyclesTogether() {
    Workflow.Builder workflow =
        Workflow.builder("w")
            .job(job("outside"), "left")
            .job(job("left"), "right")
            .job(job("right"), "left", "outsied")
            .job(job("left"));

    assertThat(catchThrowableOfType(RefusedException.class, workflow::build).errors())
        .extracting(Diagnostic::field, Diagnostic::message, Diagnostic::remedy)
        .containsExactly(
            tuple(
                "jobs[3].name",
                "\"left\" is also the name of jobs[1]",
                "give each job a name of its own"),
            tuple("jobs[2].after", "no job is named \"outsied\"", "did you mean outside?"),
            tuple(
                "jobs[1].after",
                "the jobs wait for each other: \"left\" after \"right\" after \"left\"",
                "remove one of these dependencies"));
  }

  @Test
  void refusesNoJobAndAJobThatWaitsForItself() {
    assertThatThrownBy(Workflow.builder("w")::build).hasMessageContaining("has no job");
    assertThatThrownBy(Workflow.builder("w").job(job("a"), "a")::build)
        .hasMessageContaining("[dependency-cycle]");
  }

  @Test
  void takesAChainOfAHundredThousandAndNamesItsCycleBriefly() {
    int size = 100_000;
    Workflow.Builder chain = Workflow.builder("chain");
    for (int i = size - 1; i > 0; i--) {
      chain.job(job("j" + i), "j" + (i - 1));
    }
    Workflow line = chain.job(job("j0")).build();
    assertThat(WorkflowGraph.of(line).order()).hasSize(size).startsWith(size - 1).endsWith(0);

    Workflow.Builder ring = Workflow.builder("ring");
    for (int i = 0; i < size; i++) {
      ring.job(job("j" + i), "j" + ((i + 1) % size));
    }
    assertThatThrownBy(ring::build).hasMessageContaining("99990 more after \"j0\"");
  }
}
