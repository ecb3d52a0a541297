package dev.jobwright.condor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.run.SubmittedJob;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Every input arrives, or the job is refused before it is queued. */
class InputsIT extends OnPool {
  private static final CondorOptions MOVED =
      ELSEWHERE.toBuilder().transfer(FileTransfer.ALWAYS).build();

  private final Pool client = new Pool();
  private final CondorScheduler scheduler = client.scheduler();

  private static JobSpec.Builder reading(String input) {
    return job("reader").inputFile(input).step(Step.of("cat", input));
  }

  @Test
  void aLinkedFolderOrAMissingInputIsRefused() throws Exception {
    client
        .bed
        .run(
            "sh",
            "-ec",
            "mkdir store tree; echo a >store/a; ln -s store data; ln -s ../store tree/in")
        .succeeded();

    Map.of(
            "data", "data, which is a link",
            "data/a", "data, which is a link",
            "tree", "tree/in, which is a link",
            "absent", "does not exist")
        .forEach(
            (input, cause) -> {
              JobSpec job = reading(input).with(MOVED).build();
              assertThat(scheduler.dryRun(job))
                  .filteredOn(Diagnostic::isError)
                  .singleElement()
                  .asString()
                  .contains("files.in[0]", cause);
              assertThatThrownBy(() -> scheduler.submit(job))
                  .hasMessageContainingAll("not queued", "files.in[0]", cause);
            });

    SubmittedJob shared = scheduler.submit(reading("data/a").build());
    assertThat(shared.warnings()).singleElement().asString().contains("link");
    assertThat(shared.await(Pool.PATIENCE).succeeded()).isTrue();
  }

  @Test
  void aDryRunLooksForProgramsAndImages() {
    JobSpec wrapped = job("a").step(Step.of("./absent")).step(Step.of("true")).build();
    JobSpec image =
        job("b")
            .container(ContainerSpec.builder("absent.sif").build())
            .step(Step.of("true"))
            .build();

    assertThat(scheduler.dryRun(wrapped))
        .filteredOn(Diagnostic::isError)
        .singleElement()
        .asString()
        .contains("absent");
    assertThat(scheduler.dryRun(image))
        .filteredOn(Diagnostic::isError)
        .singleElement()
        .asString()
        .contains("absent.sif");
  }

  @Test
  void inputsOfOneNameAreRefused() {
    for (String other : List.of("/b/in.dat", "in.dat", "https://example.org/in.dat")) {
      JobSpec job = reading("/a/in.dat").inputFile(other).with(MOVED).build();

      assertThatThrownBy(() -> Condor.create().batch(job)).hasMessageContaining("both arrive as");
    }
  }
}
