package dev.jobwright.jackson;

import static dev.jobwright.jackson.Mappers.JSON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Memory;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Resources;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ListedJob;
import dev.jobwright.core.run.LogChunk;
import dev.jobwright.core.run.LogPosition;
import dev.jobwright.core.run.Usage;
import dev.jobwright.core.run.WorkflowStatus;
import dev.jobwright.sdk.SpecFiles;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StatusesTest {
  private static final JobId ID = JobId.parse("slurm:42");
  private static final JobStatus DONE = JobStatus.builder(ID, JobState.SUCCEEDED).build();

  private static final JobStatus STATUS =
      JobStatus.builder(ID, JobState.TIMED_OUT)
          .nativeState("010")
          .reason("${x}")
          .exitCode(0)
          .signal(15)
          .tasks(Map.of(Integer.MAX_VALUE, DONE))
          .steps(List.of(DONE))
          .build();

  private static final Usage USAGE =
      Usage.builder(ID)
          .submitted(Instant.parse("2026-01-31T09:30:00Z"))
          .started(Instant.parse("2026-01-31T09:31:00Z"))
          .ended(Instant.parse("2026-01-31T09:33:00.250Z"))
          .elapsed(Duration.ofMinutes(2))
          .cpuTime(Duration.ofMillis(12_345_678_901L))
          .peakMemory(Memory.ofGibibytes(3))
          .nodes(List.of("001"))
          .cause(FailureCause.MEMORY)
          .suggestion(Resources.builder().memory(Memory.ofGibibytes(4)).build())
          .tasks(Map.of(3, Usage.builder(ID).build()))
          .build();

  private static final LogChunk CHUNK =
      LogChunk.builder(LogPosition.parse("120"))
          .parts(
              List.of(
                  LogChunk.Part.stderr("\0\033[1mno\r\n").withTask(2).startingOver(),
                  LogChunk.Part.stdout("")))
          .hasMore(true)
          .isLast(true)
          .build();

  private static String json(Object value) throws IOException {
    return JSON.writeValueAsString(value).replace('"', '\'');
  }

  @Test
  void aStatusIsWrittenAsTheCommandLinePrintsIt() throws IOException {
    String done = "{'id':'slurm:42','state':'succeeded','final':true}";

    assertThat(json(ListedJob.of("fit", STATUS)))
        .isEqualTo(
            "{'id':'slurm:42','name':'fit','state':'timed-out','final':true,'nativeState':'010',"
                + "'reason':'${x}','exitCode':0,'signal':15,'tasks':{'2147483647':%s},'steps':[%s]}",
            done, done);
    Mappers.assertReadBack(STATUS, JobStatus.class);
    Mappers.assertReadBack(ListedJob.of("1.10", STATUS), ListedJob.class);
  }

  @Test
  void usageLeavesOutWhatIsNotKnown() throws IOException {
    assertThat(json(USAGE))
        .isEqualTo(
            "{'id':'slurm:42','submitted':'2026-01-31T09:30:00Z','started':'2026-01-31T09:31:00Z',"
                + "'ended':'2026-01-31T09:33:00.250Z','elapsedSeconds':120,"
                + "'cpuSeconds':12345678.901,'peakMemoryBytes':3221225472,'nodes':['001'],"
                + "'cause':'memory','suggestion':{'memory':'4G'},'tasks':{'3':{'id':'slurm:42'}}}");
    Mappers.assertReadBack(USAGE, Usage.class);
  }

  @Test
  void aSkippedFailureHandlerIsStillNoFailure() throws IOException {
    WorkflowStatus status =
        WorkflowStatus.of(
            Map.of("no", DONE, "010", JobStatus.builder(ID, JobState.SKIPPED).build()),
            Set.of("010"));

    assertThat(JSON.readValue(JSON.writeValueAsString(status), WorkflowStatus.class).succeeded())
        .isTrue();
    Mappers.assertReadBack(status, WorkflowStatus.class);
  }

  @Test
  void logsAndTheirPositionsAreReadBack() throws IOException {
    assertThat(json(CHUNK.next())).isEqualTo("'120'");
    Mappers.assertReadBack(CHUNK, LogChunk.class);
  }

  @Test
  void aDiagnosticKeepsItsFileAndLine() throws IOException {
    Diagnostic found =
        catchThrowableOfType(
                RefusedException.class,
                () -> SpecFiles.create().parseJob("a.yaml", "command: ls\nretrys: 2"))
            .errors()
            .get(0);

    assertThat(json(found))
        .isEqualTo(
            "{'severity':'error','code':'unknown-key','field':'retrys','message':'there is no such"
                + " key','remedy':'did you mean retries?','file':'a.yaml','line':2}");
    Mappers.assertReadBack(found, Diagnostic.class);
    Mappers.assertReadBack(
        Diagnostic.of(Diagnostic.Severity.NOTE, "mine", "", "null", "~"), Diagnostic.class);
  }

  record Tally(Map<JobId, JobState> states, Map<JobState, Integer> counts, FailureCause cause) {}

  @Test
  void idsAndStatesAreKeys() throws IOException {
    Tally tally =
        new Tally(Map.of(ID, JobState.TIMED_OUT), Map.of(JobState.TIMED_OUT, 1), FailureCause.TIME);

    assertThat(json(tally))
        .isEqualTo("{'states':{'slurm:42':'timed-out'},'counts':{'timed-out':1},'cause':'time'}");
    Mappers.assertReadBack(tally, Tally.class);
    assertThat(Mappers.OPINIONATED.writeValueAsString(Map.of(ID, 1, JobId.parse("slurm:9"), 2)))
        .isEqualTo("{\"slurm:9\":2,\"slurm:42\":1}");
  }

  @Test
  void aKeyOfANewerVersionIsPassedOver() throws IOException {
    String json = "{\"id\": \"slurm:42\", \"state\": \"SUCCEEDED\", \"row\": {}, \"reason\": null}";

    assertThat(JSON.readValue(json, JobStatus.class)).isEqualTo(DONE);
  }

  /** Otherwise a property that one of them gains could be lost unnoticed. */
  @Test
  void theSamplesSetEveryProperty() throws ReflectiveOperationException {
    for (Object sample : List.of(STATUS, USAGE, CHUNK, CHUNK.parts().get(0))) {
      for (Method property :
          Stream.of(sample.getClass().getSuperclass().getDeclaredMethods())
              .filter(method -> Modifier.isAbstract(method.getModifiers()))
              .toList()) {
        assertThat(property.invoke(sample).toString())
            .as(property.toString())
            .doesNotMatch("Optional\\w*\\.empty|\\[]|\\{}|false");
      }
    }
  }
}
