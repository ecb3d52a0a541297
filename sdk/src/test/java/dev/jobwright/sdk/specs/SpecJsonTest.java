package dev.jobwright.sdk.specs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.internal.format.Document;
import dev.jobwright.sdk.internal.format.Kind;
import dev.jobwright.sdk.internal.format.SpecJson;
import dev.jobwright.sdk.internal.yaml.Reading;
import dev.jobwright.sdk.internal.yaml.TokenReader;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpecJsonTest {
  @Provide
  Arbitrary<JobSpec> jobs() {
    return Arbitraries.randomValue(random -> AnyJob.of(random.nextLong()));
  }

  @Property(seed = "7", tries = 300, shrinking = ShrinkingMode.OFF)
  void anyJobIsReadBackEqual(@ForAll("jobs") JobSpec job) {
    String json = SpecJson.write(job);

    assertThat(json).matches("[ -\\x7f]*");
    assertThat(SpecJson.read("job.json", json, JobSpec.class)).as(json).isEqualTo(job);
  }

  /** A key that is written as a number or flag has to take one whose spelling is lost. */
  @Property(seed = "8", tries = 300, shrinking = ShrinkingMode.OFF)
  void anyJobIsReadBackFromATree(@ForAll("jobs") JobSpec job) throws IOException {
    Reading reading = Reading.of("tree", Optional.empty(), name -> Optional.empty());
    try (JsonParser parser = new JsonFactory().createParser(SpecJson.write(job))) {
      parser.nextToken();
      TokenReader tree =
          new TokenReader(parser, reading) {
            @Override
            protected boolean keepsSpelling() {
              return false;
            }
          };

      assertThat(Document.read(reading, tree.read(), Kind.JOB).valueAs(JobSpec.class))
          .isEqualTo(job);
    }
  }

  @Test
  void parametersAreNotExpandedAgain() {
    JobSpec job =
        SpecFiles.create()
            .withParameter("p", "${params.q} ${HOME}")
            .parseJob("a.yaml", "{command: [echo, '${params.p}', '${HOME}', 1.10]}");

    assertThat(SpecJson.write(job))
        .isEqualTo(
            "{\"name\":\"a\",\"command\":[\"echo\",\"$${params.q}"
                + " $${HOME}\",\"${HOME}\",\"1.10\"]}");
    assertThat(SpecJson.read("a", SpecJson.write(job), Object.class)).isEqualTo(job);
  }

  @Test
  void aTableLargerThanAnyJobFileIsReadBack() {
    JobSpec job =
        JobSpec.builder("big")
            .rows(
                IntStream.range(0, 100_000)
                    .mapToObj(i -> Map.of("id", "0" + i, "path", "/data/samples/${x}/reads-" + i))
                    .toList())
            .step(Step.of("true"))
            .build();
    Workflow workflow = Workflow.builder("flow").job(job).build();

    assertThat(SpecJson.read("a", SpecJson.write(workflow), Object.class).equals(workflow))
        .isTrue();
  }

  @Test
  void aSiteSaysItsKind() {
    Site site = Site.builder("home").version("slurm", "23.10").build();

    assertThat(SpecJson.read("a", SpecJson.write(site), Site.class)).isEqualTo(site);
    assertThatThrownBy(() -> SpecJson.read("a", SpecJson.write(site), JobSpec.class))
        .hasMessageContaining("of kind site, not job");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"command\":[\"a\"", "{\"command\":\"a\"} {}", "[]", "{\"x\":1}"})
  void damagedTextIsRefused(String json) {
    assertThatThrownBy(() -> SpecJson.read("spec.json", json, Object.class))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("spec.json");
  }
}
