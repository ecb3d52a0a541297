package dev.jobwright.sdk.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.testsupport.AwkwardText;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkflowFilesTest {
  private static final Path EXAMPLE = Project.example("workflows/pipeline.yaml");

  @TempDir Path directory;

  private List<Diagnostic> check(String text) throws IOException {
    return Renderer.create()
        .check(Files.writeString(directory.resolve("w.yaml"), text), Target.SLURM);
  }

  @Test
  void readsBackWhatItWrites() {
    Workflow read = SpecFiles.create().readWorkflow(EXAMPLE);

    assertThat(read.jobs())
        .extracting(Workflow.Node::name, Workflow.Node::after)
        .containsExactly(
            tuple("prepare", List.of()),
            tuple("sum", List.of("prepare")),
            tuple("count", List.of("prepare")),
            tuple("report", List.of("sum", "count")));
    assertThat(SpecFiles.create().parseWorkflow("other.yaml", SpecFiles.toYaml(read)))
        .isEqualTo(read);
  }

  @Test
  void awkwardNamesReadBack() {
    Workflow.Builder chain = Workflow.builder("chain");
    List<String> before = List.of();
    for (String text : new LinkedHashSet<>(AwkwardText.SAMPLES)) {
      chain.job(JobSpec.builder("x" + text).step(Step.of("true")).build(), before);
      before = List.of("x" + text);
    }

    assertThat(SpecFiles.create().parseWorkflow("w.yaml", SpecFiles.toYaml(chain.build())))
        .isEqualTo(chain.build());
  }

  @Test
  void reportsEveryMistakeAtItsLineAndNoEcho() throws IOException {
    assertThat(
            check(
                """
                kind: workflow
                jobs:
                  - {name: prepare, comand: ./prepare}
                  - {command: ./nameless}
                  - name: fit
                    command: ./fit
                    after: [prepar, loop]
                  - {name: loop, after: fit, command: ./loop}
                  - just text
                """))
        .extracting(found -> found.line().orElseThrow(), Diagnostic::field, Diagnostic::code)
        .containsExactly(
            tuple(3, "jobs[0].comand", "unknown-key"),
            tuple(4, "jobs[1]", "missing-value"),
            tuple(7, "jobs[2].after", "unknown-reference"),
            tuple(7, "jobs[2].after", "dependency-cycle"),
            tuple(9, "jobs[4]", "wrong-type"));
  }

  @Test
  void aTargetsObjectionNamesTheJobAndItsLine() throws IOException {
    assertThat(
            check(
                """
                kind: workflow
                jobs:
                  - {name: a, command: ./a}
                  - name: b
                    command: ./b
                    stdout: ${HOME}/log
                """))
        .filteredOn(Diagnostic::isError)
        .extracting(found -> found.line().orElseThrow(), Diagnostic::field)
        .containsExactly(tuple(6, "jobs[1].stdout"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "jobs: []", "jobs: 3"})
  void aWorkflowWithoutJobsIsOneError(String jobs) throws IOException {
    assertThat(check("kind: workflow\n" + jobs)).singleElement().matches(Diagnostic::isError);
  }

  @Test
  void theExampleRunsAsAShellScript() throws IOException {
    Path script = Renderer.create().render(EXAMPLE, Target.SHELL).writeTo(directory);

    assertThat(Processes.run(directory, script.toString()).succeeded()).isEqualTo("mean 500.5\n");
  }

  @Test
  void aShellScriptSkipsWhatComesAfterAFailure() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("w.yaml"),
            """
            kind: workflow
            jobs:
              - {name: child, after: bad, command: echo child}
              - {name: bad, shell: exit 4}
              - {name: other, command: echo END_OF_SCRIPT}
            """);

    Outcome run =
        Processes.run(
            directory, Renderer.create().render(file, Target.SHELL).writeTo(directory).toString());

    assertThat(run)
        .isEqualTo(
            new Outcome(
                4,
                "END_OF_SCRIPT\n",
                """
                bad failed with status 4.
                child is skipped, because a job before it did not succeed.
                """));
  }

  @ParameterizedTest
  @EnumSource(names = {"SLURM", "SHELL"})
  void theScriptsPassShellCheck(Target target) {
    Processes.assertPassesShellCheck(Renderer.create().render(EXAMPLE, target).main().text());
  }
}
