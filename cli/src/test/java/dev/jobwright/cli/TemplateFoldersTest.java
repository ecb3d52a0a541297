package dev.jobwright.cli;

import static dev.jobwright.cli.Cli.jobwright;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.jobwright.core.Artifact;
import dev.jobwright.sdk.internal.templates.StandardTemplates;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code jobwright templates} and {@code --templates}. */
class TemplateFoldersTest {
  private static final String GREETING =
      """
      #!/bin/bash
      ${prologue}
      echo ${params.who} é
      ${setup}
      <#list steps as step>
      ${step.code}
      </#list>
      ${epilogue}
      """;

  @TempDir Path directory;
  private Path folder;
  private Path job;

  @BeforeEach
  void writeAJob() throws IOException {
    folder = Files.createDirectory(directory.resolve("house"));
    job = Files.writeString(directory.resolve("a.yaml"), "command: echo step");
  }

  private Path template(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Outcome call(String command, String... more) {
    List<Object> args = new ArrayList<>(List.of(command.split(" ", -1)));
    args.addAll(List.of(job, "--templates", folder));
    args.addAll(List.of(more));
    return jobwright(args.toArray());
  }

  private String run(Outcome rendered) {
    return Processes.run(directory, "bash", "-c", rendered.succeeded()).succeeded();
  }

  @Test
  void writesEveryStandardTemplateIntoANewFolder() {
    Path fresh = folder.resolve("new/templates");
    jobwright("templates", "--out", fresh).succeeded();

    assertThat(fresh.toFile().list())
        .contains("slurm.ftl", "shell.ftl")
        .hasSameSizeAs(StandardTemplates.all());
    for (Artifact standard : StandardTemplates.all()) {
      assertThat(fresh.resolve(standard.name()))
          .usingCharset(StandardCharsets.UTF_8)
          .hasContent(standard.text());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "hello.yaml, slurm",
    "hello.yaml, shell",
    "portable/sweep.yaml, condor",
    "portable/in-podman.yaml, slurm",
    "guides/wi4mpi/two-nodes.yaml, slurm",
    "workflows/pipeline.yaml, slurm",
    "images/two-stages.yaml, dockerfile",
    "images/two-stages.yaml, apptainer"
  })
  void theStandardTemplatesChangeNothing(String example, String target) {
    jobwright("templates", "--out", folder).succeeded();
    Path file = Project.root().resolve("examples").resolve(example);
    Outcome plain = jobwright("render", file, "--to", target);

    assertThat(plain.succeeded()).isNotEmpty();
    assertThat(jobwright("render", file, "--to", target, "--templates", folder)).isEqualTo(plain);
  }

  @Test
  void aChangedTemplateIsNamedAndNothingIsWritten() throws IOException {
    Path changed = template("slurm.ftl", GREETING);

    Outcome refused = jobwright("templates", "--out", folder);

    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.err()).contains(changed + ": error: this differs");
    assertThat(folder.toFile().list()).containsExactly("slurm.ftl");
    assertThat(Files.readString(changed)).isEqualTo(GREETING);
  }

  @Test
  void aSecondCallRestoresWhatIsMissingAndLeavesTheRest() throws IOException {
    jobwright("templates", "--out", folder).succeeded();
    String windows = "\uFEFF" + Files.readString(folder.resolve("slurm.ftl")).replace("\n", "\r\n");
    template("slurm.ftl", windows);
    Files.delete(folder.resolve("shell.ftl"));

    Outcome again = jobwright("templates", "--out", folder);

    assertThat(again.status()).isZero();
    assertThat(again.err().lines()).containsExactly("wrote " + folder.resolve("shell.ftl"));
    assertThat(Files.readString(folder.resolve("slurm.ftl"))).isEqualTo(windows);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aTemplateSavedOnWindowsReadsAParameter(String charset) throws IOException {
    Files.writeString(
        folder.resolve("shell.ftl"),
        "\uFEFF" + GREETING.replace("\n", "\r\n"),
        Charset.forName(charset));

    Outcome rendered = call("render --to shell", "--set", "who=it's $HOME");

    assertThat(rendered.err()).isEmpty();
    assertThat(rendered.out()).startsWith("#!/bin/bash\n");
    assertThat(run(rendered)).isEqualTo("it's $HOME é\nstep\n");
  }

  @Test
  void aParameterOfAnotherTargetsTemplateIsNotUnread() throws IOException {
    template("shell.ftl", GREETING);

    Outcome rendered = call("render --to slurm", "--set", "who=a", "--set", "wh=b");

    assertThat(rendered.err()).containsOnlyOnce("no file reads").contains("--set wh:");
  }

  @ParameterizedTest
  @CsvSource({
    "Slurm.ftl, did you mean slurm.ftl?",
    "sbatch.ftl, did you mean slurm.ftl?",
    "step.FTL, did you mean steps.ftl?",
    "shell.ftl.txt, did you mean shell.ftl?",
    "banner.ftl, name it one of slurm.ftl"
  })
  void aTemplateOfAnotherNameDrawsAWarning(String name, String remedy) throws IOException {
    assumeFalse(Files.exists(job.resolveSibling("A.yaml")), "file names ignore letter case");
    template("setup.ftl", "echo block\n${content}");
    template("README.md", "notes");
    template("._setup.ftl", "metadata");
    Path misnamed = template(name, "<#broken");

    Outcome rendered = call("render --to shell");

    assertThat(run(rendered)).isEqualTo("block\nstep\n");
    assertThat(rendered.err()).containsOnlyOnce("warning").contains(misnamed + ": warning", remedy);
  }

  @Test
  void aFolderWithOnlyAMisnamedTemplateIsRefused() throws IOException {
    template("slrum.ftl", GREETING);

    Outcome refused = call("check --to slurm");

    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.err()).contains("did you mean slurm.ftl?", "no template in this folder");
  }

  @Test
  void eachFileThatDoesNotParseIsNamed() throws IOException {
    Path whole = template("slurm.ftl", "\n<#if>");
    Path block = template("steps.ftl", "${");

    Outcome refused = call("render --to slurm");

    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.err()).contains(whole + ": error", "line 2", block + ": error");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"render --to shell", "check --to shell", "submit --dry-run", "submit", "run"})
  void anErrorWhileRenderingNamesTheTemplatesFile(String command) throws IOException {
    Path file = template("shell.ftl", GREETING);

    Outcome refused = call(command);

    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.err()).contains(file + ": error: templates.shell: ", "params.who");
  }

  @Test
  void aStepThatIsLeftOutNamesTheTemplateAndTheJob() throws IOException {
    Path file = template("shell.ftl", GREETING.replace("${step.code}", ":"));

    assertThat(call("check --to shell", "--set", "who=a").err())
        .contains(file + ": error", "leaves out", "(while rendering " + job + ")");
  }

  @Test
  void anImageTakesItsTemplateAndAParameter() throws IOException {
    Files.writeString(job, "kind: image\nfrom: debian\nsteps: [{workdir: /opt}]");
    template(
        "dockerfile.ftl",
        """
        <#list stages as stage>
        FROM ${stage.base}
        <#list stage.instructions as instruction>
        ${instruction.text}
        </#list>
        LABEL team=${params.team}
        </#list>
        """);

    assertThat(call("render --to dockerfile", "--set", "team=ocean").succeeded())
        .contains("WORKDIR /opt\nLABEL team=ocean\n");
  }

  @ParameterizedTest
  @CsvSource({
    "steps.ftl, date, none of the job's steps runs",
    "steps.ftl, <#-- ${content} -->date, none of the job's steps runs",
    "setup.ftl, date, set-up and variables are left out"
  })
  void aBlockThatDropsItsContentDrawsAWarning(String name, String text, String warning)
      throws IOException {
    Files.writeString(job, "{command: ls, env: {A: b}}");
    Path file = template(name, text);

    assertThat(jobwright("check", job, "--to", "slurm", "--templates", folder).err())
        .contains(file + ": warning: ", warning);
  }

  @Test
  void aBlockMayReworkItsContent() throws IOException {
    template("steps.ftl", "${content?replace('echo', 'printf')}");
    template("setup.ftl", "module load site");

    assertThat(jobwright("check", job, "--to", "slurm", "--templates", folder).err())
        .isEqualTo(job + ": ok\n");
  }

  @Test
  void linesThatEndInCrAloneAreNamed() throws IOException {
    Path file = template("shell.ftl", GREETING.replace('\n', '\r'));

    Outcome outcome = jobwright("check", job, "--to", "shell", "--templates", folder);

    assertThat(outcome.status()).isOne();
    assertThat(outcome.err()).contains(file + ": error: ", "end in CR alone");
  }
}
