package portal;

import static dev.jobwright.testkit.JobAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testkit.InMemoryScheduler;
import dev.jobwright.testkit.JobRunner;
import dev.jobwright.testkit.Reaction;
import dev.jobwright.testkit.StandIn;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The portal's own logic, without a cluster. */
class PortalTest {
  private static final Reaction OUT_OF_MEMORY = Reaction.killed(FailureCause.MEMORY);
  private static final Reaction DONE =
      Reaction.exit(0).withStdout("done\n").withOutputFile("a1.counts", "word 1\n");

  @RegisterExtension final JobRunner jobs = JobRunner.create();

  private final InMemoryScheduler scheduler = InMemoryScheduler.checkingWith(Slurm.create()::check);
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  @TempDir Path folder;

  private Portal portal() {
    Host cluster = Host.local().in(folder.resolve("cluster").toString());
    return new Portal(
        cluster,
        scheduler,
        "count-words.sif",
        new PrintStream(printed, true, StandardCharsets.UTF_8));
  }

  private boolean process() throws Exception {
    Path input = Files.writeString(folder.resolve("input"), "word\n");
    return portal().process("a1", input, folder.resolve("results"));
  }

  private Stream<String> memoryRequests() {
    return scheduler.submitted().values().stream()
        .map(job -> job.resources().memory().orElseThrow().amount().orElseThrow().toString());
  }

  @Test
  void theToolWritesWhatIsFetched() throws Exception {
    StandIn tool = jobs.standIn("count-words").inContainer().writingArgument(1, "word 1\n");
    Files.writeString(jobs.directory().resolve("a1.txt"), "word\n");
    assertThat(jobs.run(portal().job("a1"))).succeeded().file("a1.counts").isEqualTo("word 1\n");
    assertThat(tool.calls()).containsExactly(List.of("a1.txt", "a1.counts"));
  }

  @Test
  void memoryGrowsUntilTheJobFits() throws Exception {
    scheduler.script("count-a1", OUT_OF_MEMORY, OUT_OF_MEMORY, DONE);
    assertThat(process()).isTrue();
    assertThat(memoryRequests()).containsExactly("128M", "256M", "512M");
    assertThat(folder.resolve("results/a1.counts")).hasContent("word 1");
    assertThat(printed.toString(StandardCharsets.UTF_8)).contains("cause: memory", "done\n");
    assertThat(folder.resolve("cluster/a1.txt")).doesNotExist();
  }

  @Test
  void itGivesUpAtLast() throws Exception {
    scheduler.script("count-a1", OUT_OF_MEMORY);
    assertThat(process()).isFalse();
    assertThat(memoryRequests()).hasSize(4);
  }

  @Test
  void aJobThatFailsByItselfIsNotRepeated() throws Exception {
    scheduler.script("count-a1", Reaction.exit(137));
    assertThat(process()).isFalse();
    assertThat(memoryRequests()).hasSize(1);
    assertThat(folder.resolve("cluster/a1.txt")).hasContent("word");
  }

  @Test
  void aLostReplyQueuesNothingTwice() throws Exception {
    scheduler.script("count-a1", OUT_OF_MEMORY.withLostReply(), DONE.withLostReply());
    assertThatThrownBy(this::process).isInstanceOf(SubmissionException.class);
    assertThatThrownBy(this::process).isInstanceOf(SubmissionException.class);
    assertThat(process()).isTrue();
    assertThat(memoryRequests()).containsExactly("128M", "256M");
  }

  @Test
  void anOrderCannotNameAnotherFolder() {
    assertThatThrownBy(() -> portal().process("../a1", folder, folder))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
