package dev.jobwright.sdk.resume;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.slurm.SlurmScheduler;
import dev.jobwright.slurm.SlurmSite;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SlurmArraysResumeIT {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  @Test
  void tasksKeepTheirPartnersAndTheSizeOfTheirArrayWhetherOrNotItIsSplit() throws Exception {
    Host host = Fixtures.bed();
    Site site = Site.builder("small").with(SlurmSite.builder().maxArrayIndex(9).build()).build();
    Workflow workflow =
        Workflow.builder("parts")
            .job(failsOnce("a", "8,11-12,25", "12"))
            .job(failsOnce("b", "8,11-12,25", "8|11"), After.success("a").each())
            .job(failsOnce("whole", "1-5:2", "3"))
            .build();
    SubmittedWorkflow first = SlurmScheduler.at(site).via(host).submit(workflow);
    assertThat(first.await(PATIENCE).succeeded()).isFalse();

    SubmittedWorkflow again = SlurmScheduler.create().via(host).resume(first.job("b").id());

    assertThat(again.await(PATIENCE).succeeded()).isTrue();
    assertThat(again.warnings()).noneMatch(warning -> warning.message().contains("paired"));
    assertThat(again.job("a").stdout()).isEqualTo("12 of 4 in 8-25\n");
    assertThat(again.job("b").stdout())
        .isEqualTo("8 of 4 in 8-25\n11 of 4 in 8-25\n12 of 4 in 8-25\n");
    assertThat(again.job("whole").stdout()).isEqualTo("3 of 3 in 1-5\n");
  }

  /** A task of b also fails if it starts before that of a has succeeded. */
  private static JobSpec failsOnce(String name, String array, String failing) {
    String code =
        """
        i=$SLURM_ARRAY_TASK_ID
        echo "$i of $SLURM_ARRAY_TASK_COUNT in $SLURM_ARRAY_TASK_MIN-$SLURM_ARRAY_TASK_MAX"
        case $i in FAILING) if mkdir "tried.$SLURM_JOB_NAME.$i" 2>/dev/null; then exit 1; fi; sleep 3;; esac
        [ "$SLURM_JOB_NAME" != b ] || test -e "done.a.$i"
        touch "done.$SLURM_JOB_NAME.$i"
        """;
    return JobSpec.builder(name)
        .array(ArraySpec.parse(array))
        .step(Step.shell(code.replace("FAILING", failing)))
        .build();
  }
}
