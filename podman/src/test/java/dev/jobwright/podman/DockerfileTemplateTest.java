package dev.jobwright.podman;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Templates;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A user's own dockerfile.ftl. ImageTextIT in the SDK builds what one prints. */
class DockerfileTemplateTest {
  private static final String STANDARD =
      Processes.read(
          Project.root()
              .resolve("podman/src/main/resources/dev/jobwright/podman/internal/image")
              .resolve("dockerfile.ftl"));

  private static final ImageSpec IMAGE =
      ImageSpec.builder("solver", "docker.io/library/debian:12")
          .step(Instruction.env("A", "1"))
          .step(Instruction.run("make"))
          .build();

  @Test
  void aPlatformAMirrorAndALabelDrawNoDiagnostic() {
    String template =
        STANDARD.replace(
                "FROM ${stage.base}", "FROM --platform=linux/arm64 mirror.test/${stage.base}")
            + "LABEL owner=${params.owner}\n";
    Dockerfile dockerfile = dockerfile(template, "Lab \"7\" $HOME");

    assertThat(dockerfile.check(IMAGE)).isEmpty();
    assertThat(dockerfile.render(IMAGE).main().text())
        .contains("\nFROM --platform=linux/arm64 mirror.test/docker.io/library/debian:12\n")
        .endsWith("\nLABEL owner=\"Lab \\\"7\\\" \\$HOME\"\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "stage.instructions as|stage.instructions?filter(i -> i.keyword != 'RUN') as|leaves out"
            + " \"RUN make\"",
        "stage.instructions as|stage.instructions?reverse as|misplaces \"RUN make\"",
        "FROM ${stage.base}|FROM alpine|leaves out \"FROM docker.io/library/debian:12\""
      })
  void aLostOrMovedInstructionIsAnError(String part, String replacement, String message) {
    assertThat(dockerfile(STANDARD.replace(part, replacement), "").check(IMAGE))
        .singleElement()
        .matches(found -> found.isError() && found.code().equals("template"))
        .satisfies(found -> assertThat(found.message()).contains(message));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "LABEL a=${params.owner}|x\\nRUN false",
        "# ${params.owner}|syntax=other/builder",
        "${params.owner}|RUN false",
        "RUN cat ${params.owner}|<<END",
        "COPY a $DIR${params.owner}|b",
        "CMD [\"sh\", \"-c\", \"echo ${params.owner}\"]|a; b",
        "EXPOSE ${params.owner}|80 443"
      })
  void aValueThatWouldBecomeSyntaxIsRefused(String line, String value) {
    assertThat(dockerfile(line + "\n" + STANDARD, value.replace("\\n", "\n")).check(IMAGE))
        .isNotEmpty()
        .allMatch(found -> found.isError());
  }

  @Test
  void aMirrorGoesOnlyBeforeAnImage() {
    ImageSpec staged =
        ImageSpec.builder("solver", "build")
            .stage(ImageSpec.builder("empty", "scratch").build())
            .stage(ImageSpec.builder("build", "docker.io/library/debian:12").build())
            .build();
    String always = STANDARD.replace("FROM ${", "FROM mirror.test/${");
    String forImages =
        STANDARD.replace("FROM ${", "FROM <#if stage.baseIsImage>mirror.test/</#if>${");

    assertThat(dockerfile(always, "").check(staged))
        .hasSize(2)
        .allMatch(found -> found.isError() && found.message().contains("puts a prefix before"));
    assertThat(dockerfile(forImages, "").render(staged).main().text().lines())
        .contains(
            "FROM scratch AS empty",
            "FROM mirror.test/docker.io/library/debian:12 AS build",
            "FROM build");
  }

  @Test
  void aValueDoesNotLengthenAVariablesName() {
    String lines = "ENV B=$A${params.owner} C=\"$A${params.owner}\"\nRUN echo $A${params.owner}\n";

    assertThat(dockerfile(STANDARD + lines, "lab").render(IMAGE).main().text())
        .endsWith("ENV B=$A\"\"lab C=\"$A\"\"lab\"\nRUN echo $A\"\"lab\n");
  }

  private static Dockerfile dockerfile(String template, String owner) {
    return Dockerfile.create()
        .withTemplates(
            Templates.standard()
                .with(Templates.Output.DOCKERFILE, template)
                .withParameter("owner", owner));
  }
}
