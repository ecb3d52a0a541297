package dev.jobwright.apptainer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.HealthCheck;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What needs no engine. SameImageIT and DefinitionTextIT in the SDK build definitions. */
class DefinitionFileTest {
  private static final String DEBIAN = "docker.io/library/debian:12";

  private static final String STANDARD =
      Processes.read(
          Project.root()
              .resolve("apptainer/src/main/resources/dev/jobwright/apptainer/internal/image")
              .resolve("apptainer-def.ftl"));

  @Test
  void variablesAndAnEntrypointNeedNoPost() {
    Artifact file =
        DefinitionFile.create()
            .render(
                image(
                    Instruction.env("A", "b c"),
                    Instruction.entrypoint("solve"),
                    Instruction.cmd("-h")))
            .main();

    assertThat(file.name()).isEqualTo("team_app.def");
    assertThat(file.text())
        .endsWith(
            """
            Bootstrap: docker
            From: docker.io/library/debian:12

            %environment
                export A='b c'

            %runscript
                [ $# -gt 0 ] || set -- -h
                exec solve "$@"
            """);
  }

  @ParameterizedTest
  @CsvSource({
    "docker://debian:12, docker, debian:12",
    "localhost:5000/app, docker, localhost:5000/app",
    "docker-archive:base.tar, docker-archive, base.tar",
    "oci-archive:/images/base.tar, oci-archive, /images/base.tar",
    "docker-daemon:app:1, docker-daemon, app:1",
    "oras://registry.example.org/app:1, oras, registry.example.org/app:1",
    "base.sif, localimage, base.sif",
    "./sandbox, localimage, ./sandbox"
  })
  void aBaseChoosesTheBootstrap(String base, String bootstrap, String from) {
    assertThat(text(ImageSpec.builder("a", base).build()))
        .contains("Bootstrap: " + bootstrap + "\nFrom: " + from + "\n");
  }

  @Test
  void aBaseFollowsItsArgumentWhereTheBootstrapStays() {
    Word tagged = Word.text("docker.io/library/debian:").append(Word.env("V"));

    assertThat(text(ImageSpec.builder("a", tagged).arg("V", "12").build()))
        .contains("From: docker.io/library/debian:{{ V }}\n\n%arguments\n    V=12\n");
    assertThat(
            DefinitionFile.create()
                .check(
                    ImageSpec.builder("a", Word.env("B")).arg("B", "docker-archive:a.tar").build()))
        .extracting(Diagnostic::severity, Diagnostic::field)
        .containsExactly(tuple(Diagnostic.Severity.WARNING, "from"));
  }

  @Test
  void anExposedPortNeedsNoNote() {
    assertThat(DefinitionFile.create().check(image(Instruction.expose("80")))).isEmpty();
  }

  static Stream<Arguments> withoutCounterpart() {
    return Stream.of(
        Arguments.of(image(Instruction.stopSignal("SIGINT")), "NOTE ignored steps[0].stopSignal"),
        Arguments.of(image(HealthCheck.of("true")), "NOTE ignored steps[0].healthCheck"),
        Arguments.of(image(Instruction.user("ada")), "NOTE ignored steps"),
        Arguments.of(image(Instruction.volume("/data")), "WARNING ignored steps[0].volume"),
        Arguments.of(image(Copy.of("a", "b")), "WARNING ignored steps[0].copy"),
        Arguments.of(image(Instruction.env("UID", "1")), "WARNING ignored steps[0].env.UID"),
        Arguments.of(image(Instruction.cmd()), "WARNING ignored steps"),
        Arguments.of(image(Instruction.env("A", "a\nb")), "ERROR cannot-encode steps[0].env.A"),
        Arguments.of(image(Instruction.run("x".repeat(70_000))), "ERROR cannot-encode steps"),
        Arguments.of(
            image(Instruction.label("a b", Word.env("PATH"))),
            "ERROR cannot-encode steps[0].label.a b"),
        Arguments.of(ImageSpec.builder("a", "localhost/base").build(), "ERROR local-image from"),
        Arguments.of(
            image(Copy.of("/a", "/b").withFrom("localhost/base")),
            "ERROR local-image steps[0].copy"),
        Arguments.of(
            ImageSpec.builder("a", "containers-storage:base").build(), "ERROR unsupported from"),
        Arguments.of(
            ImageSpec.builder("a", DEBIAN).platform("linux/arm64").build(),
            "NOTE not-enforced platform"),
        Arguments.of(
            ImageSpec.builder("a", "scratch").step(Copy.of("a", "/a").withOwner("ada")).build(),
            "ERROR unsupported steps[0].copy"),
        Arguments.of(
            ImageSpec.builder("a", "scratch")
                .arg("A", "1")
                .step(Instruction.env("B", Word.env("A")))
                .build(),
            "WARNING ignored steps[0].env.B"));
  }

  @ParameterizedTest
  @MethodSource("withoutCounterpart")
  void whatHasNoCounterpartIsReported(ImageSpec image, String expected) {
    assertThat(DefinitionFile.create().check(image))
        .map(found -> found.severity().name() + " " + found.code() + " " + found.field())
        .containsExactly(expected);
  }

  /** The same code goes to a shell of its own, as the items of a Dockerfile's chain do. */
  @Property(tries = 300, seed = "14")
  void aListStopsAtItsFirstFailureAndNowhereElse(@ForAll("commands") List<String> commands) {
    String post = text(image(Instruction.run(commands), Instruction.run("echo next")));
    String steps =
        post.substring(post.indexOf("/var/tmp\n", post.indexOf("%post\n")) + "/var/tmp\n".length());
    String chain =
        commands.stream()
            .map(code -> "{ " + code + "\n}")
            .collect(Collectors.joining(" && ", "(", ") && echo next"));

    Outcome found = Processes.run(Project.root(), "sh", "-ec", steps);
    Outcome expected = Processes.run(Project.root(), "sh", "-c", chain);

    assertThat(found.out()).as(steps).isEqualTo(expected.out());
    assertThat(found.status() == 0).as(steps).isEqualTo(expected.status() == 0);
  }

  @Provide
  Arbitrary<List<String>> commands() {
    return Arbitraries.of(
            "echo a",
            "false",
            "false; echo b",
            "echo c; false",
            "false && echo d",
            "true && echo e",
            "! true",
            "! false",
            "false || echo f",
            "false | cat",
            "false || { false; echo g; }",
            "true || false && echo h",
            "(false; echo i)",
            "A=$(false)",
            "A=$(echo j)",
            "echo \"$A\" 'a  b' \"$(echo \"k  l\")\"",
            "A=$(false; echo m)",
            "echo n # comment",
            "if false; then echo o; fi",
            "for i in 1 2; do false; echo $i; done",
            "eval 'false; echo p'",
            "echo q >&1",
            "echo " + "'a  long  line' ".repeat(12),
            "cd /; pwd",
            "echo '{{ A }}' %s",
            "false & wait")
        .list()
        .ofMinSize(1)
        .ofMaxSize(3);
  }

  @Test
  void aTemplateMayAddSectionsAndAMirror() {
    String template =
        STANDARD.replace("From: ", "From: mirror.example.org/")
            + "%help\n    ${name} ${params.more}\n";

    assertThat(renderer(template).render(twoStages()).main().text())
        .contains("From: mirror.example.org/docker.io")
        .endsWith("%help\n    team/app it's more\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<@section \"setup\" stage.setup/> | ''",
        "<@section \"post\" | <@section \"test\"",
        "<@section \"environment\" stage.environment/> | ''",
        "${command.text} | # ${command.text}",
        "Stage: ${stage.name} | ''",
        "${line.text} | ''",
        "list stages as | list stages?reverse as"
      })
  void aTemplateThatLosesSomethingIsRefused(String standard, String changed) {
    assertThat(renderer(STANDARD.replace(standard, changed)).check(twoStages()))
        .isNotEmpty()
        .allMatch(found -> found.isError() && found.field().equals("templates.apptainer-def"));
  }

  private static DefinitionFile renderer(String template) {
    return DefinitionFile.create()
        .withTemplates(
            Templates.standard()
                .withParameter("more", "it's more")
                .with(Templates.Output.APPTAINER_DEF, template));
  }

  private static ImageSpec twoStages() {
    return ImageSpec.builder("team/app", DEBIAN)
        .stage(
            ImageSpec.builder("build", DEBIAN).step(Instruction.run("make\nmake install")).build())
        .step(Copy.of("/out", "/out").withFrom("build"))
        .step(Instruction.env("A", "b"))
        .build();
  }

  private static ImageSpec image(ImageStep... steps) {
    ImageSpec.Builder builder = ImageSpec.builder("team/app", DEBIAN);
    Stream.of(steps).forEach(builder::step);
    return builder.build();
  }

  private static String text(ImageSpec image) {
    return DefinitionFile.create().render(image).main().text();
  }
}
