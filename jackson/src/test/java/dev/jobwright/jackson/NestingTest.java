package dev.jobwright.jackson;

import static dev.jobwright.jackson.Mappers.JSON;
import static dev.jobwright.jackson.Mappers.YAML;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonMerge;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.jsontype.BasicPolymorphicTypeValidator;
import com.fasterxml.jackson.dataformat.yaml.YAMLAnchorReplayingFactory;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Step;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Values inside a tool's own types, and in what Jackson buffers. */
class NestingTest {
  private static final JobSpec JOB =
      JobSpec.builder("fit").retries(2).step(Step.of("fit", "1.10", "010", "no")).build();

  record Config(Map<String, JobSpec> jobTemplates, List<Memory> sizes, Step none, int port) {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
  @JsonSubTypes(@JsonSubTypes.Type(value = Submit.class, name = "submit"))
  interface Request {}

  record Submit(Step step) implements Request {}

  static final class Bean {
    public JobSpec job = JOB;
    public JobId id = JobId.parse("local:1");
    public Object anything;
  }

  static final class Layered {
    @JsonMerge public Bean bean = new Bean();
    @JsonMerge public Map<String, JobSpec> jobs = new HashMap<>(Map.of("a", JOB, "b", JOB));
    @JsonMerge public Memory size = Memory.ofGibibytes(1);
    @JsonMerge public JobSpec job = JOB;
  }

  @Test
  void anUpdateOfASpecIsRefused() {
    String part = "{\"resources\": {\"memory\": \"2G\"}}";
    String nested = "{\"job\": " + part + "}";
    for (ObjectMapper mapper : List.of(JSON, YAML)) {
      for (ThrowingCallable update :
          List.<ThrowingCallable>of(
              () -> mapper.readerForUpdating(JOB).readValue(part),
              () -> mapper.readerForUpdating(JOB).at("/job").readValue(nested),
              () -> mapper.updateValue(JOB, mapper.readTree(part)),
              () -> mapper.readValue(nested, Layered.class))) {
        assertThatThrownBy(update)
            .isInstanceOf(MismatchedInputException.class)
            .hasMessageContaining("a JobSpec is immutable");
      }
    }
  }

  @Test
  void aMergeIntoWhatHoldsASpecReplacesIt() throws IOException {
    JobSpec ls = JobSpec.builder("job").step(Step.of("ls")).build();

    Layered read =
        YAML.readValue(
            "{bean: {job: {command: ls}}, jobs: {a: {command: ls}}, size: 2G}", Layered.class);

    assertThat(read.bean.job).isEqualTo(ls);
    assertThat(read.jobs).isEqualTo(Map.of("a", ls, "b", JOB));
    assertThat(read.size).isEqualTo(Memory.ofGibibytes(2));
  }

  @Test
  void theModuleIsFound() throws IOException {
    assertThat(new ObjectMapper().findAndRegisterModules().readValue("\"2G\"", Memory.class))
        .isEqualTo(Memory.ofGibibytes(2));
  }

  @Test
  void specsStandInAToolsRecord() throws IOException {
    List<Memory> sizes = List.of(Memory.ofGibibytes(1), Memory.ofBytes(1));

    Mappers.assertReadBack(new Config(Map.of("a", JOB, "b", JOB), sizes, null, 80), Config.class);
  }

  @Test
  void updatingABeanReplacesItsSpec() throws IOException {
    Bean bean =
        YAML.copy()
            .setDefaultMergeable(true)
            .readerForUpdating(new Bean())
            .readValue("job: {command: ls}");

    assertThat(bean.job).isEqualTo(JobSpec.builder("job").step(Step.of("ls")).build());
  }

  @Test
  void aTypeIdNamesThePublicType() throws IOException {
    for (ObjectMapper plain : List.of(JSON, YAML)) {
      ObjectMapper mapper =
          plain
              .copy()
              .activateDefaultTyping(
                  BasicPolymorphicTypeValidator.builder().allowIfSubType("dev.jobwright.").build(),
                  ObjectMapper.DefaultTyping.OBJECT_AND_NON_CONCRETE,
                  JsonTypeInfo.As.PROPERTY);
      JobStatus status = JobStatus.builder(new Bean().id, JobState.LOST).build();
      for (Object value :
          plain.equals(JSON)
              ? List.of(JOB, status, status.id(), status.state())
              : List.of(JOB, status)) {
        Bean bean = new Bean();
        bean.anything = value;
        String text = mapper.writeValueAsString(bean);

        assertThat(text).doesNotContain("AutoValue");
        assertThat(mapper.readValue(text, Bean.class))
            .as(text)
            .extracting(read -> read.job, read -> read.anything)
            .containsExactly(JOB, value);
      }
    }
  }

  @Test
  void jsonThatIsBufferedBeforeItsTypeIdKeepsItsSpelling() throws IOException {
    String json = "{\"step\": {\"command\": [\"fit\", 1.10, 10, true]}, \"type\": \"submit\"}";

    assertThat(JSON.readValue(json, Request.class))
        .isEqualTo(new Submit(Step.of("fit", "1.10", "10", "true")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.10", "010", "no", "~", "0x1F"})
  void yamlThatATreeOrBufferHasConvertedIsRefusedAsText(String word) throws IOException {
    String step = "{command: [fit, " + word + "], threads: 2, append: yes, stdout: log}";
    Step expected = YAML.readValue(step.replace(word, "'" + word + "'"), Step.class);

    assertThat(YAML.readValue("{type: submit, step: " + step + "}", Request.class))
        .isEqualTo(new Submit(expected));
    assertThatThrownBy(() -> YAML.readValue("{step: " + step + ", type: submit}", Request.class))
        .isInstanceOf(MismatchedInputException.class)
        .hasMessageContainingAll("command[1]", "put it in quotes");
    assertThatThrownBy(() -> YAML.treeToValue(YAML.readTree(step), Step.class))
        .hasMessageContaining("put it in quotes");
    assertThatThrownBy(() -> JSON.readValue(YAML.readTree(step).traverse(), Step.class))
        .hasMessageContaining("put it in quotes");
    assertThat(YAML.treeToValue(YAML.readTree(step.replace(word, "'" + word + "'")), Step.class))
        .isEqualTo(expected);
  }

  @Test
  void aJsonTreeHasLostOnlyItsDecimals() throws IOException {
    assertThat(JSON.convertValue(Map.of("command", List.of("sleep", 10)), Step.class))
        .isEqualTo(Step.of("sleep", "10"));
    for (ObjectMapper mapper : List.of(JSON, Mappers.OPINIONATED)) {
      assertThatThrownBy(
              () -> mapper.treeToValue(mapper.readTree("{\"command\": [\"a\", 1.10]}"), Step.class))
          .hasMessageContaining("put it in quotes");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jobTemplates: {a: {name: &n fit, command: [echo, *n]}}",
        "jobTemplates: {a: &j {command: ls}, b: *j}",
        "jobTemplates: {a: &j {command: ls}, b: {<<: *j, retries: 1}}"
      })
  void anAliasIsFollowedOrRefused(String yaml) throws IOException {
    ObjectMapper replaying =
        new ObjectMapper(new YAMLAnchorReplayingFactory()).registerModule(new JobwrightModule());

    assertThatThrownBy(() -> YAML.readValue(yaml, Config.class))
        .isInstanceOf(MismatchedInputException.class)
        .hasMessageContaining("YAMLAnchorReplayingFactory");
    assertThat(replaying.readValue(yaml, Config.class).jobTemplates().values())
        .allMatch(job -> job.steps().get(0).command().toString().matches("\\[(echo, fit|ls)]"));
  }
}
