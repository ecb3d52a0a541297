package dev.jobwright.core.internal.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.testsupport.AwkwardText;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransportTest {
  @TempDir Path directory;
  private Transport host;

  @BeforeEach
  void enter() {
    Processes.assumeInstalled("bash");
    host = Transport.here().in(directory.toString());
  }

  @Test
  void argumentsArriveIntact() {
    List<String> words = Copies.plusAll(AwkwardText.SAMPLES, List.of(" x ", "", "a b"));

    String printed = host.exec(Copies.plusAll(List.of("env", "printf", "%s\\0"), words)).orThrow();

    assertThat(printed).isEqualTo(String.join("\0", words) + "\0");
  }

  @Test
  void theWordsOfAPrefixArriveIntactAndItsNoiseIsDropped() {
    Transport noisy =
        host.through(
            List.of("bash", "-c", "echo 42; echo motd >&2; exec \"$@\"", "-", "env", "PAD= x "));

    Reply reply = noisy.shell("test", "printf '[%s]' \"$PAD\"; echo trouble >&2; exit 255");

    assertThat(reply).isEqualTo(new Reply("test", 255, "[ x ]", "trouble\n"));
  }

  @Test
  void uploadsFilesWholeOrFails() {
    String text = String.join("\n", AwkwardText.SAMPLES).repeat(2000);
    List<String> fields = FileUpload.fields(List.of(new TextFile("-x.sh", text, true)));
    Call write = Call.of("test", FileUpload.FUNCTION + "write_files");

    assertThat(host.run(write.withInput(fields.subList(0, 3))).err()).contains("only in part");
    host.run(write.withInput(fields)).orThrow();

    assertThat(Processes.read(directory.resolve("-x.sh"))).isEqualTo(text);
    assertThat(directory.resolve("-x.sh")).isExecutable();
  }

  @Test
  void withProgressTheTimeoutIsForEachLine() {
    List<String> lines = new ArrayList<>();
    Call slow =
        Call.of("test", "for i in {1..5}; do sleep 1; echo $i; done").withProgress(lines::add);

    assertThat(host.withTimeout(Duration.ofSeconds(4)).run(slow).succeeded()).isTrue();
    assertThat(lines).containsExactly("1", "2", "3", "4", "5");
  }

  @Test
  void wordsThatLookLikePlaceholdersArriveIntact() {
    String words = "MARK CODE DIRECTORY TIME_LIMIT";
    Path named = directory.resolve(words);

    String printed =
        host.in(named.toString())
            .run(Call.of("test", "echo " + words + "; pwd").creatingDirectory())
            .orThrow();

    assertThat(printed).isEqualTo(words + "\n" + named + "\n");
  }

  @Test
  void aTimeoutLeavesNoDescendant() {
    Reply reply = host.withTimeout(Duration.ofSeconds(4)).shell("nap", "sleep 600 & echo $!; wait");

    assertThat(reply.isLost()).isTrue();
    assertThat(reply.complaint()).isEqualTo("nap gave no answer: it was ended after 4s");
    long sleeper = Long.parseLong(reply.out().strip());
    TestBed.await(
        "the child to end",
        () -> ProcessHandle.of(sleeper).flatMap(child -> child.info().command()).isEmpty());
  }

  @Test
  void codeThatArrivesInPartDoesNotRun() {
    Transport cut = host.through(List.of("bash", "-c", "head -c -90 | \"$@\"", "-"));

    assertThat(cut.shell("test", "touch made\ntrue\ntrue").isLost()).isTrue();
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void namesAProgramThatIsMissing() {
    assertThatThrownBy(() -> host.exec("no-such-program").orThrow())
        .isInstanceOf(SchedulerException.class)
        .hasMessageStartingWith("no-such-program was not found");
    assertThat(host.through(List.of("no-such-ssh")).exec("true").complaint())
        .contains("no-such-ssh");
  }

  @Test
  void refusesADestinationThatLooksLikeAnOption() {
    assertThatThrownBy(() -> Host.ssh("-p 22 login")).isInstanceOf(RefusedException.class);
  }
}
