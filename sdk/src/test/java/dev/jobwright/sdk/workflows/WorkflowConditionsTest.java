package dev.jobwright.sdk.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.jobwright.core.After;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The long form of {@code after}: in files, in a shell script and in the graph. */
class WorkflowConditionsTest {
  private static final String FLOW =
      """
      kind: workflow
      jobs:
        - {name: a, array: 1-3, env: {I: "${array.index}"}, shell: 'test "$I" != "$BAD"'}
        - {name: b, array: 1-3, after: [{job: a, each: true}], command: [echo, b, "${array.index}"]}
        - name: mend
          array: 1-3
          after: {job: a, each: true, on: failure}
          command: [echo, mend, "${array.index}"]
        - {name: merge, after: b, command: echo merge}
        - {name: alert, after: [{job: merge, on: failure}], command: echo alert}
        - {name: page, after: [{job: alert, on: failure}], command: echo page}
        - {name: tidy, after: [{job: merge, on: any}], command: echo tidy}
      """;

  private final Workflow flow = SpecFiles.create().parseWorkflow("w.yaml", FLOW);

  @TempDir Path directory;

  private List<Diagnostic> errors(String jobs) throws IOException {
    Path file = Files.writeString(directory.resolve("w.yaml"), "kind: workflow\njobs:\n" + jobs);
    return Renderer.create().check(file, Target.SHELL).stream()
        .filter(Diagnostic::isError)
        .toList();
  }

  @Test
  void conditionsAreReadAndWrittenBack() {
    assertThat(flow.jobs().stream().flatMap(job -> job.conditions().stream()))
        .containsExactly(
            After.success("a").each(),
            After.failure("a").each(),
            After.success("b"),
            After.failure("merge"),
            After.failure("alert"),
            After.any("merge"));
    assertThat(SpecFiles.toYaml(flow)).contains("after: b\n");
    assertThat(SpecFiles.create().parseWorkflow("w.yaml", SpecFiles.toYaml(flow))).isEqualTo(flow);
  }

  @ParameterizedTest
  @CsvSource({"2, 1, b 1|b 3|mend 2|alert|tidy", "0, 0, b 1|b 2|b 3|merge|tidy"})
  void aShellScriptRunsWhatIsAskedFor(String bad, int status, String lines) throws IOException {
    Path script = Renderer.create().render(flow, Target.SHELL).writeTo(directory);

    Outcome run = Processes.run(directory, Map.of("BAD", bad), "", List.of(script.toString()));

    assertThat(run.out()).isEqualTo(lines.replace('|', '\n') + "\n");
    assertThat(run.status()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "array: 0-1 | retries: 0 | \"b\" has neither rows nor an array",
        "retries: 0 | array: 0-1 | \"a\" has neither rows nor an array",
        "array: 0-1 | array: 1-2 | this job has 1-2 and \"a\" has 0-1",
        "rows: [{id: x}, {id: y}] | rows: [{id: x}, {id: z}] | task 1 has id \"z\" here and \"y\"",
        "rows: [{id: x, n: 1}, {id: y, n: 1}] | rows: [{id: y, n: 1}, {id: x, n: 1}] | task 0 has"
            + " id",
        "rows: [{id: x, in: p}, {id: y, in: q}] | rows: [{id: x, in: r}, {id: y, in: s}] |",
        "rows: [{id: x, n: 1}, {id: y, n: 1}] | rows: [{id: y, n: 1}, {id: z, n: 1}] | task 0 has"
            + " id",
        "rows: [{id: x}, {id: y}] | array: 0-1%1 |"
      })
  void eachNeedsTasksThatCorrespond(String first, String second, String message)
      throws IOException {
    List<Diagnostic> errors =
        errors(
            "- {name: a, command: a, %s}\n- {name: b, command: b, %s, after: {job: a, each: true}}"
                .formatted(first, second));

    assertThat(errors).hasSize(message == null ? 0 : 1);
    assertThat(errors)
        .allSatisfy(
            error -> {
              assertThat(error.message()).contains(message);
              assertThat(error.line()).hasValue(4);
            });
  }

  @Test
  void aJobsKeyAtTheTopOfAWorkflowIsToldWhereItGoes() {
    String workflow = "kind: workflow\nresources: {time: 1h}\njobs: [{name: a, command: ls}]";

    assertThatThrownBy(() -> SpecFiles.create().parseWorkflow("w.yaml", workflow))
        .hasMessageContaining("move it into a job, or under defaults");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "after: [b, {job: a, on: failure}] | can never run",
        "after: [{job: b, each: true}, {job: a, on: failure}] |",
        "after: 'a, b' | as a list: [a, b]",
        "after: a, each: true | as in after: [{job: NAME, each: true}]",
        "after: a, on: failure | as in after: [{job: NAME, on: OUTCOME}]",
        "depends_on: a | did you mean after?"
      })
  void aLikelyMistakeIsNamed(String keys, String text) throws IOException {
    String workflow =
        """
        kind: workflow
        defaults: {array: 0-1, command: [ls]}
        jobs: [{name: a}, {name: b, after: {job: a, each: true}}, {name: c, %s}]
        """;
    Path file = Files.writeString(directory.resolve("w.yaml"), workflow.formatted(keys));

    assertThat(Renderer.create().check(file, Target.SLURM))
        .hasSize(text == null ? 0 : 1)
        .allSatisfy(found -> assertThat(found.toString()).contains(text));
  }

  @Test
  void eachMistakeInAConditionIsOneError() throws IOException {
    assertThat(
            errors(
                """
                - {name: a, comand: a, array: 0-1}
                - {name: b, command: b, array: 0-1, after: {job: a, each: true}}
                - {name: c, command: c, after: {job: a, on: failed}}
                - {name: d, command: d, after: {on: any}}
                """))
        .extracting(Diagnostic::field, Diagnostic::code)
        .containsExactly(
            tuple("jobs[0].comand", "unknown-key"),
            tuple("jobs[2].after.on", "invalid-value"),
            tuple("jobs[3].after", "missing-value"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[a, {job: a, on: failure}] | two different ways",
        "b | only for the rows that failed"
      })
  void conditionsThatCannotBeMetAreRefused(String after, String message) throws IOException {
    assertThat(
            errors(
                """
                - {name: a, command: a, array: 0-1}
                - {name: b, command: b, array: 0-1, after: {job: a, each: true, on: failure}}
                - {name: c, command: c, after: %s}
                """
                    .formatted(after)))
        .singleElement()
        .satisfies(error -> assertThat(error.message()).contains(message));
  }

  @Test
  void theGraphShowsTheConditionsAsWritten() {
    assertThat(Renderer.create().render(flow, Target.MERMAID).main().text())
        .startsWith("flowchart TD\n  job0[[\"a (3 tasks)\"]]\n")
        .endsWith(
            """
              job6["tidy"]
              job0 -->|each| job1
              job0 -.->|each, on failure| job2
              job1 --> job3
              job3 -.->|on failure| job4
              job4 -.->|on failure| job5
              job3 -.->|on any| job6
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "fit_all.v2-é x | fit_all.v2-é x",
        "a\"]<b>#1; | a#34;#93;#60;b#62;#35;1#59;",
        "`_a_` | #96;#95;a#95;#96;",
        "direction LR | direction#32;LR"
      })
  void aNameStaysTextInTheGraph(String name, String label) {
    Workflow one =
        Workflow.builder("w").job(JobSpec.builder(name).step(Step.of("a")).build()).build();

    assertThat(Renderer.create().render(one, Target.MERMAID).main().text())
        .isEqualTo("flowchart TD\n  job0[\"" + label + "\"]\n");
  }
}
