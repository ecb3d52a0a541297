package dev.jobwright.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArtifactsTest {
  private static final JobSpec JOB =
      JobSpec.builder("../my job").step(Step.of("echo", "step")).build();

  @TempDir Path directory;

  @Test
  void aScriptIsWrittenExecutableUnderASafeName() throws IOException {
    Path script = Bash.create().script(JOB).writeTo(directory.resolve("new"));
    assertThat(script).isEqualTo(directory.resolve("new/_._my_job.sh"));
    assertThat(Processes.run(directory, script.toString()).succeeded()).isEqualTo("step\n");
  }

  @Test
  void aFileThatIsRightIsLeftAlone() throws IOException {
    Path script =
        Files.setLastModifiedTime(
            Bash.create().script(JOB).writeTo(directory), FileTime.fromMillis(0));
    Bash.create().script(JOB).writeTo(directory);
    assertThat(Files.getLastModifiedTime(script).toMillis()).isZero();
  }

  @Test
  void ifOneFileCannotBeWrittenNoneIs() throws IOException {
    Files.writeString(directory.resolve("a"), "old");
    Files.createDirectory(directory.resolve("b"));
    Artifacts both =
        new ArtifactSet(
            List.of(new TextFile("a", "new", false), new TextFile("b", "new", false)),
            List.of(),
            List.of());
    assertThatThrownBy(() -> both.writeTo(directory)).isInstanceOf(IOException.class);
    assertThat(directory.resolve("a")).hasContent("old");
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void aTemplateBlockWrapsTheStandardText() throws IOException {
    Templates templates =
        Templates.standard()
            .with(Templates.Block.SHEBANG, "#!/usr/bin/env bash")
            .with(
                Templates.Block.STEPS,
                "echo ${jobName} on ${target} ${64000}\r\n${content}echo \"$END\"");
    Path script =
        Bash.create()
            .withTemplates(templates)
            .script(JOB.toBuilder().env("END", "${end}").build())
            .writeTo(directory);
    assertThat(Processes.read(script)).startsWith("#!/usr/bin/env bash\n");
    assertThat(Processes.run(directory, script.toString()).succeeded())
        .isEqualTo("../my job on shell 64000\nstep\n${end}\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"${HOME}", "<#if>", "${\"freemarker.template.utility.Execute\"?new()(\"true\")}"})
  void aBrokenTemplateIsADiagnostic(String text) {
    assertThatThrownBy(
            () ->
                Bash.create()
                    .withTemplates(Templates.standard().with(Templates.Block.SETUP, text))
                    .script(JOB))
        .isInstanceOf(RefusedException.class)
        .hasMessageContainingAll("templates.setup", "[template]");
  }
}
