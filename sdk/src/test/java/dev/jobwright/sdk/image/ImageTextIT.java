package dev.jobwright.sdk.image;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.HealthCheck;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.podman.Dockerfile;
import dev.jobwright.testsupport.AwkwardText;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Any string survives a real build, or is refused. Here it is the cluster's Podman that builds. */
class ImageTextIT {
  static final List<String> TEXTS =
      Stream.concat(
              AwkwardText.SAMPLES.stream(),
              Stream.of(
                  "<<END",
                  "--from=x",
                  "a\rb",
                  "\uFEFFbom",
                  "\u2028",
                  "a\\ ",
                  "\\$x",
                  "\\*",
                  "[\"a\"]",
                  "${A:-b}",
                  "\\\"",
                  "x'",
                  "]"))
          .toList();
  private static final List<String> ONE_LINE =
      TEXTS.stream().filter(text -> !text.contains("\n")).toList();

  ImageBuilder engine() {
    return ImageBuilder.rootless();
  }

  @Test
  void valuesSurvive() throws IOException {
    ImageBuilder engine = engine();
    ImageSpec.Builder builder = ImageSpec.builder("values", engine.base());
    StringBuilder variables = new StringBuilder();
    StringBuilder arguments = new StringBuilder();
    Map<String, String> labels = new TreeMap<>();
    List<String> expectedVariables = new ArrayList<>();
    List<String> expectedArguments = new ArrayList<>();
    for (int i = 0; i < ONE_LINE.size(); i++) {
      String text = ONE_LINE.get(i);
      builder
          .arg("G" + i, text)
          .step(Instruction.arg("A" + i, text))
          .step(Instruction.env("E" + i, text))
          .step(Instruction.env("F" + i, Word.env("UNSET", text).append(Word.env("E" + i))))
          .step(Instruction.label("test." + text.replace('=', '-'), text));
      labels.put("test." + text.replace('=', '-'), text);
      arguments.append(" \"$G" + i + "\" \"$A" + i + "\"");
      variables.append(" \"$E" + i + "\" \"$F" + i + "\"");
      expectedArguments.addAll(List.of(text, text));
      expectedVariables.addAll(List.of(text, text + text));
    }
    List<String> print = Copies.plusAll(List.of("printf", "%s\\0"), TEXTS);
    ImageSpec image =
        builder
            .step(Instruction.run("printf '%s\\0'" + arguments + " >/arguments"))
            .step(Instruction.entrypoint(print.toArray(String[]::new)))
            .step(Instruction.cmd(print.toArray(String[]::new)))
            .build();
    engine.build(image, "--layers=false").succeeded();

    assertThat(split(engine.run(image))).isEqualTo(Copies.plusAll(TEXTS, print));
    assertThat(shell(engine, image, "printf '%s\\0'" + variables)).isEqualTo(expectedVariables);
    assertThat(shell(engine, image, "cat /arguments")).isEqualTo(expectedArguments);
    List<String> found =
        split(
            engine.inspect(
                image,
                "{{range $k, $v := .Config.Labels}}{{$k}}{{printf \"%c\" 0}}{{$v}}{{printf \"%c\""
                    + " 0}}{{end}}"));
    Map<String, String> foundLabels = new TreeMap<>();
    for (int i = 0; i < found.size(); i += 2) {
      foundLabels.put(found.get(i), found.get(i + 1));
    }
    assertThat(foundLabels).containsAllEntriesOf(labels);
  }

  @Test
  void pathsAndCodeSurvive() throws IOException {
    ImageBuilder engine = engine();
    List<String> names = TEXTS.stream().filter(text -> text.matches("[^*?]+")).toList();
    Path list = engine.folder().resolve("names");
    Files.writeString(list, String.join("\0", names) + "\0");
    Processes.run(
            engine.folder(),
            "xargs",
            "-0",
            "-a",
            "names",
            "-n1",
            "sh",
            "-c",
            "printf '%s\\0' \"$1\" >\"./$1\"",
            "sh")
        .succeeded();

    ImageSpec.Builder builder =
        ImageSpec.builder("paths", engine.base()).step(Copy.of("names", "/"));
    for (String name : names) {
      // A source that this engine is said to misread is tried only as a destination.
      boolean misread =
          Dockerfile.create()
              .check(ImageSpec.builder("one", engine.base()).step(Copy.of(name, "/a")).build())
              .stream()
              .anyMatch(
                  found -> engine.isDocker() || found.severity() == Diagnostic.Severity.ERROR);
      String source = misread ? "plain" + names.indexOf(name) : name;
      if (misread) {
        Files.writeString(engine.folder().resolve(source), name + "\0");
      }
      builder.step(Copy.of(source, "/copied/" + name));
    }
    builder.step(Copy.of("names", "/any*?/"));
    builder.step(Copy.of("nam*s", "/matched").withGlob(true).withOwner("12:34").withMode("604"));
    String directory = "/" + String.join("", ONE_LINE).replace("\r", "") + " ";
    directory =
        directory.substring(0, 100)
            + "/"
            + directory.substring(100, 200)
            + "/"
            + directory.substring(200);
    ImageSpec image =
        builder
            .step(printing(TEXTS, "/script"))
            .step(
                printing(
                    names.stream()
                        .filter(text -> text.matches("[ -~]+") && !text.contains("<<"))
                        .toList(),
                    "/chain"))
            .step(Instruction.run("cat >/here <<'END'\n# kept\n\n  # too\\\n\tend \\\nEND\n"))
            .step(Instruction.runShell("/bin/env", "VIA=shell", "sh", "-c"))
            .step(Instruction.run("echo $VIA >/via"))
            .step(Instruction.workdir(directory))
            .step(Instruction.volume("/a b$c"))
            .step(Instruction.expose("53/udp"))
            .step(Instruction.stopSignal("SIGINT"))
            .step(Instruction.comment("ends in \\\nFROM nothing"))
            .step(HealthCheck.of("true", "a b").withInterval(Duration.ofMinutes(1)).withRetries(2))
            .build();
    engine.build(image, "--layers=false", "--format=docker").succeeded();

    assertThat(
            shell(
                engine,
                image,
                "cd /copied; xargs -0 </names sh -c 'for f; do cat \"./$f\"; done' sh"))
        .isEqualTo(names);
    assertThat(shell(engine, image, "cat /script")).isEqualTo(TEXTS);
    assertThat(shell(engine, image, "cat /chain"))
        .contains("a;b", "a #b", "ends\\", "$(touch pwned)")
        .isSubsetOf(TEXTS);
    assertThat(
            shell(
                engine,
                image,
                "test -f '/any*?/names' && cat /here /via; stat -c %u:%g:%a /matched/names; printf"
                    + " '\\0%s\\0' \"$PWD\""))
        .containsExactly("# kept\n\n  # too\\\n\tend \\\nshell\n12:34:604\n", directory);
    assertThat(
            engine.inspect(
                image,
                "{{.Config.Volumes}} {{.Config.ExposedPorts}} {{.Config.StopSignal}} {{json "
                    + (engine.isDocker() ? ".Config.Healthcheck}}" : ".HealthCheck}}")))
        .isEqualTo(
            "map[/a b$c:{}] map[53/udp:{}] SIGINT"
                + " {\"Test\":[\"CMD\",\"true\",\"a b\"],\"Interval\":60000000000,\"Retries\":2}");
  }

  /** Each place prints the value into a variable of its own, or into the file /printed. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ENV NAME=VALUE",
        "ENV NAME=\"VALUE\"",
        "ENV NAME='VALUE'",
        "RUN printf '%s\\0' VALUE >>/printed",
        "RUN printf '%s\\0' \"VALUE\" >>/printed",
        "RUN [\"sh\", \"-c\", \"printf '%s\\\\0' \\\"$0\\\" >>/printed\", \"VALUE\"]"
      })
  void aValueThatAUsersTemplatePrintsSurvivesOrIsRefused(String place) throws IOException {
    ImageBuilder engine = engine();
    ImageSpec image = ImageSpec.builder("template", engine.base()).build();
    String from = "FROM ${stages[0].base}\n";
    Templates parameters = Templates.standard();
    StringBuilder template = new StringBuilder(from);
    StringBuilder variables = new StringBuilder();
    List<String> accepted = new ArrayList<>();
    for (String text : ONE_LINE) {
      String name = "V" + accepted.size();
      String line = place.replace("NAME", name).replace("VALUE", "${params." + name + "}") + "\n";
      Templates more = parameters.withParameter(name, text);
      if (dockerfile(more, from + line).check(image).isEmpty()) {
        parameters = more;
        template.append(line);
        variables.append(" \"$" + name + "\"");
        accepted.add(text);
      }
    }
    engine.build(dockerfile(parameters, template.toString()), image, "--layers=false").succeeded();

    assertThat(accepted).contains("it's", "\"quoted\"", "$(touch pwned)", "ends\\", "a #b", "日本語");
    assertThat(
            shell(
                engine,
                image,
                place.startsWith("ENV") ? "printf '%s\\0'" + variables : "cat /printed"))
        .isEqualTo(accepted);
  }

  private static Dockerfile dockerfile(Templates parameters, String template) {
    return Dockerfile.create()
        .withTemplates(parameters.with(Templates.Output.DOCKERFILE, template));
  }

  static Instruction printing(List<String> texts, String file) {
    return Instruction.run(
        texts.stream()
            .map(text -> "printf '%s\\0' " + Shell.POSIX.quote(text) + " >>" + file)
            .toList());
  }

  private static List<String> shell(ImageBuilder engine, ImageSpec image, String code) {
    return split(engine.run(List.of("--entrypoint=sh", "--no-healthcheck"), image, "-c", code));
  }

  static List<String> split(String terminated) {
    return List.of(terminated.substring(0, terminated.length() - 1).split("\0", -1));
  }
}
