package dev.jobwright.core.internal.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.client.GrowingLog;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.logs.LogFollower.Lookup;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.LogChunk;
import dev.jobwright.core.run.LogChunk.Part;
import dev.jobwright.core.run.LogPosition;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads real files, which the tests change as jobs and schedulers would. */
class LogRoundTest {
  private static final JobId ID = JobId.of("any", "1");
  private static final String NODE = "print_node_log() { tail -c \"$2\" \"$1\"; }";

  @TempDir Path directory;
  private final List<GrowingLog> logs = new ArrayList<>();
  private final Set<String> former = new HashSet<>();
  private LogPosition position = LogPosition.start();
  private boolean hasEnded;

  @BeforeEach
  void needBash() {
    Processes.assumeInstalled("bash");
  }

  private LogChunk read() {
    LogRound round =
        new LogRound(
            Transport.here().in(directory.toString()),
            NODE,
            new Lookup(Optional.empty(), 0, hasEnded, logs, former),
            new LogCursors(ID, "1", LogPosition.parse(position.toString())));
    LogChunk chunk = round.chunk(round.ask(NewLogText.ANY_STATE));
    position = chunk.next();
    return chunk;
  }

  private Path log(String text) throws IOException {
    Path path = directory.resolve("-it's $log\n" + logs.size());
    logs.add(GrowingLog.of(new LogFile(OptionalInt.of(logs.size()), "" + path, false, true)));
    return Files.writeString(path, text);
  }

  private static Part startsOver(String text) {
    return Part.stdout(text).withTask(0).startingOver();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1016, 1017, 2040, 2041, 50_000})
  void aLogThatGrowsIsToldFromOneThatIsWrittenAnew(int length) throws IOException {
    String body = "x".repeat(length);
    Path log = log("first 1\n" + body);
    assertThat(read().text()).isEqualTo("first 1\n" + body);
    LogPosition rest = position;
    assertThat(read().parts()).isEmpty();
    assertThat(position).isEqualTo(rest);

    Files.writeString(log, "more", StandardOpenOption.APPEND);
    assertThat(read().parts()).containsExactly(Part.stdout("more").withTask(0));

    for (String text :
        List.of("first 2\n" + body + "more!", "first 2\n" + body + "else!!", "short", "")) {
      Files.writeString(log, text);
      assertThat(read().parts()).containsExactly(startsOver(text));
    }
    assertThat(read().parts()).isEmpty();
  }

  @Test
  void aLogThatIsReplacedByOneOfTheSameSizeStartsOver() throws IOException {
    Path log = log("attempt 1");
    read();
    Files.writeString(log, "attempt 2");
    Files.setLastModifiedTime(log, FileTime.from(Instant.now().plusSeconds(1)));

    assertThat(read().parts()).containsExactly(startsOver("attempt 2"));
  }

  @Test
  void halfACharacterIsKeptBackUntilTheJobEnds() throws IOException {
    byte[] clef = "𝄞".getBytes(StandardCharsets.UTF_8);
    Path log = log("");
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 6; i++) {
      Files.write(log, new byte[] {clef[i % 4]}, StandardOpenOption.APPEND);
      LogChunk chunk = read();
      assertThat(chunk.hasMore()).isFalse();
      text.append(chunk.text());
    }
    assertThat(text).hasToString("𝄞");

    hasEnded = true;
    LogChunk last = read();
    assertThat(last.text()).isEqualTo("\ufffd");
    assertThat(last.isLast()).isTrue();
  }

  @Test
  void busyLogsStarveNoOther() throws IOException {
    List<Path> files = new ArrayList<>();
    files.add(log("x".repeat(2 * NewLogText.MOST_BYTES)));
    while (files.size() < NewLogText.MOST_LOGS + 20) {
      files.add(log("line\n"));
    }
    LogChunk first = read();
    for (Path file : files) {
      Files.writeString(file, "again\n", StandardOpenOption.APPEND);
    }
    LogChunk second = read();

    assertThat(first.parts()).hasSize(NewLogText.MOST_LOGS);
    assertThat(first.hasMore()).isTrue();
    assertThat(second.parts()).contains(Part.stdout("line\nagain\n").withTask(files.size() - 1));
    assertThat(second.parts()).map(part -> part.task().getAsInt()).isSorted();
  }

  @Test
  void aFileThatIsOlderThanItsJobIsNotItsLogUnlessTheClocksDiffer() throws IOException {
    long now = Instant.now().getEpochSecond();
    Path log = log("stale");
    Files.setLastModifiedTime(log, FileTime.from(Instant.ofEpochSecond(now - 1000)));
    LogFile file = logs.get(0).file();

    logs.set(0, GrowingLog.since(file, now));
    assertThat(read().parts()).isEmpty();
    logs.set(0, GrowingLog.since(file, now - 100));
    assertThat(read().text()).isEqualTo("stale");
  }

  @Test
  void anEarlierAttemptsLogIsReadToItsEndButNotOnceItIsAnothers() throws IOException {
    Path log = log("one\n");
    read();
    former.add(log.toString());

    Files.writeString(log, "two\n", StandardOpenOption.APPEND);
    assertThat(read().text()).isEqualTo("two\n");
    Files.writeString(log, "another job's\n");
    assertThat(read().parts()).isEmpty();
  }

  @Test
  void logsOnNodesTakeTurnsAndGoOnWhenTheyArrive() throws IOException {
    List<GrowingLog> arrived = new ArrayList<>();
    for (int task = 0; task < 10; task++) {
      log("on the node\nand here\n");
      arrived.add(logs.get(task));
      Files.writeString(
          directory.resolve("node" + task), task == 0 ? "x".repeat(5 << 20) : "on the node\n");
      logs.set(task, new GrowingLog(arrived.get(task).file(), 0, Optional.of("node" + task)));
    }
    assertThat(read().text() + read().text()).isEqualTo("on the node\n".repeat(9));

    logs.clear();
    logs.addAll(arrived);
    assertThat(read().text()).isEqualTo("on the node\n" + "and here\n".repeat(10));
  }

  @Test
  void aLogThatIsGoneIsAnErrorOnlyAfterTheOthers() throws IOException {
    Files.delete(log("gone"));
    log("kept");
    hasEnded = true;

    LogChunk chunk = read();
    assertThat(chunk.text()).isEqualTo("kept");
    assertThat(chunk.isLast()).isFalse();
    assertThatThrownBy(this::read)
        .isInstanceOf(SchedulerException.class)
        .hasMessageContaining("does not exist");
  }

  @Test
  void aStoredPositionStaysReadableAndADamagedOneIsRefused() throws IOException {
    Files.writeString(directory.resolve("log"), "old\nnew\n");
    logs.add(GrowingLog.of(new LogFile(OptionalInt.empty(), "log", false, true)));
    String stored = "1.0.0_51llxl0vf0yn.4.gccalq.1_70pt1m";
    position = LogPosition.parse(stored);
    assertThat(read().parts()).containsExactly(Part.stdout("new\n"));

    for (String damaged : List.of(stored.substring(0, 20), stored.replace(".4.", ".2."), "120")) {
      position = LogPosition.parse(damaged);
      assertThatThrownBy(this::read).isInstanceOf(RefusedException.class);
    }
    assertThatThrownBy(() -> LogPosition.parse(" ")).isInstanceOf(RefusedException.class);
  }
}
