package dev.jobwright.condor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** HTCondor reads a statement that is broken as the same statement. */
class LongLinesIT extends OnPool {
  @Test
  void longArgumentsAndVariablesArriveIntact() {
    List<String> words = new ArrayList<>();
    for (int i = 0; i < 9; i++) {
      words.addAll(
          List.of(
              "--option" + i,
              "it's  -a #" + i + " \\ \t".repeat(i) + " # x".repeat(i),
              "#",
              "end\\"));
    }
    String value = "two  blanks # \\ ".repeat(20);
    JobSpec job =
        job("long")
            .env("LONG", value)
            .timeLimit(Duration.ofMinutes(5))
            .step(
                Step.builder("sh")
                    .args("-c", "printf '%s\\n' \"$HOME\" \"$LONG\" \"$@\"", "sh")
                    .args(words.toArray(String[]::new))
                    .build())
            .build();
    Artifacts files = Condor.create().batch(job);

    assertSucceeds(pool.submit(write(files), "HOME=/home/tester"));

    assertThat(files.files()).hasSize(1);
    assertThat(files.main().text().lines()).allMatch(line -> line.length() <= 120);
    assertThat(bed.read("long.out").lines())
        .containsExactlyElementsOf(Copies.plusAll(List.of("/home/tester", value), words));
  }

  @Test
  void longEdgesOfADagAreFollowed() throws Exception {
    String root = "root-" + "r".repeat(60);
    Workflow.Builder workflow = Workflow.builder("wide").job(Pool.shell(root, "exit 1").build());
    List<String> children = Stream.of("a", "b", "c").map(letter -> letter.repeat(60)).toList();
    children.forEach(name -> workflow.job(Pool.shell(name, "true").build(), root));

    SubmittedWorkflow run = new Pool().scheduler().submit(workflow.build());

    assertThat(Condor.create().batch(workflow.build()).main().text().lines())
        .allMatch(line -> line.length() <= 120);
    for (String child : children) {
      assertThat(run.job(child).await(Pool.PATIENCE).state()).isEqualTo(JobState.SKIPPED);
    }
  }
}
