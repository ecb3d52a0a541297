package dev.jobwright.sdk.image;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.apptainer.DefinitionFile;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Any string survives {@code apptainer build}. */
class DefinitionTextIT {
  /** Those of a Dockerfile, and what means something to Apptainer's parser. */
  private static final List<String> TEXTS =
      Copies.plusAll(
          ImageTextIT.TEXTS,
          List.of(
              "%post",
              "a\n%post\nb",
              "a\n \t\u00a0%files",
              "a\nBootstrap: docker",
              "a\nBOOT\u017fTRAP:",
              "Bootstrap: x",
              "{{ A }}",
              "{{{A}}}",
              "# {{ A }}",
              "a\r\r\n\r",
              "END",
              "(default)",
              "a\\\nb",
              "it's \\' \\\\'",
              "\\u000A"));

  private static final List<String> ONE_LINE =
      TEXTS.stream().filter(text -> !text.contains("\n")).toList();

  private final DefinitionBuilder engine = DefinitionBuilder.apptainer();

  @Test
  void valuesAndCodeSurvive() throws IOException {
    ImageSpec.Builder builder =
        ImageSpec.builder("values", DefinitionBuilder.BUSYBOX).arg("GIVEN", "no");
    StringBuilder built = new StringBuilder();
    StringBuilder kept = new StringBuilder();
    List<String> expectedBuilt = new ArrayList<>();
    List<String> expectedKept = new ArrayList<>();
    Map<String, String> labels = new TreeMap<>();
    for (int i = 0; i < ONE_LINE.size(); i++) {
      String text = ONE_LINE.get(i);
      labels.put("test." + text.replace('=', '-'), text);
      labels.put("plain" + i, text);
      builder
          .arg("G" + i, text)
          .step(Instruction.arg("A" + i, text))
          .step(Instruction.env("E" + i, text))
          .step(
              Instruction.env(
                  "F" + i, Word.env("UNSET", text).append(Word.env("G" + i)).append(text)))
          .step(Instruction.comment(text + "\n" + text));
      built.append(" \"$G" + i + "\" \"$A" + i + "\" \"$E" + i + "\"");
      kept.append(" \"$E" + i + "\" \"$F" + i + "\" \"${G" + i + "-gone}\"");
      expectedBuilt.addAll(List.of(text, text, text));
      expectedKept.addAll(List.of(text, text.repeat(3), "gone"));
    }
    labels.forEach((key, value) -> builder.step(Instruction.label(key, value)));
    ONE_LINE.forEach(text -> builder.step(ImageTextIT.printing(List.of(text), "/each")));
    String given = "%it's $(touch pwned) `x` \\ #";
    List<String> print = Copies.plusAll(List.of("printf", "%s\\0"), TEXTS);
    // Longer than the longest section that Apptainer reads.
    String lines = "line\n".repeat(15_000);
    ImageSpec image =
        builder
            .step(
                Instruction.run(
                    "printf '%s\\0'" + built + " >/built", "printf %s \"$GIVEN\" >/given"))
            .step(ImageTextIT.printing(TEXTS, "/script"))
            .step(
                Instruction.run(
                    "cat >/here <<'END'\n%post\n# kept\n\n  # too\\\n\tend \\\n" + lines + "END\n"))
            .step(Instruction.entrypoint(print.toArray(String[]::new)))
            .step(Instruction.cmd(print.toArray(String[]::new)))
            .build();

    engine.build(image, "--build-arg", "GIVEN=" + given).succeeded();

    assertThat(ImageTextIT.split(engine.run(image))).isEqualTo(Copies.plusAll(TEXTS, print));
    assertThat(ImageTextIT.split(engine.run(image, TEXTS.toArray(String[]::new))))
        .isEqualTo(Copies.plusAll(TEXTS, TEXTS));
    assertThat(shell(image, "printf '%s\\0'" + kept)).isEqualTo(expectedKept);
    assertThat(shell(image, "cat /built")).isEqualTo(expectedBuilt);
    assertThat(shell(image, "cat /script /each")).isEqualTo(Copies.plusAll(TEXTS, ONE_LINE));
    assertThat(shell(image, "cat /given; printf '\\0'; cat /here; printf '\\0'"))
        .containsExactly(given, "%post\n# kept\n\n  # too\\\n\tend \\\n" + lines);
    assertThat(engine.labels(image)).containsAllEntriesOf(labels);
  }

  @Test
  void pathsSurvive() throws IOException {
    List<String> names = TEXTS.stream().filter(name -> !name.isEmpty()).toList();
    Files.writeString(engine.folder().resolve("names"), String.join("\0", names) + "\0");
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
    ImageSpec.Builder first = ImageSpec.builder("first", DefinitionBuilder.BUSYBOX);
    ImageSpec.Builder last =
        ImageSpec.builder("paths", DefinitionBuilder.BUSYBOX).step(Copy.of("names", "/"));
    for (String name : names) {
      first.step(Copy.of(name, "/first/" + name));
      last.step(Copy.of("/first/" + name, "/copied/" + name).withFrom("first"));
    }
    String directory =
        IntStream.range(0, ONE_LINE.size())
            .mapToObj(i -> (i % 10 == 0 ? "/d" : "") + ONE_LINE.get(i))
            .collect(Collectors.joining());
    ImageSpec image =
        last.stage(first.build())
            .step(Instruction.workdir(directory))
            .step(Copy.of("names", "-here"))
            .step(Instruction.run("pwd >./-pwd"))
            .step(Instruction.cmd("sh", "-c", "cat ./-pwd ./-here"))
            .build();

    engine.build(image).succeeded();

    assertThat(shell(image, "cd /copied; xargs -0 </names sh -c 'for f; do cat \"./$f\"; done' sh"))
        .isEqualTo(names);
    assertThat(engine.run(image)).isEqualTo(directory + "\n" + String.join("\0", names) + "\0");
  }

  @Test
  void aValueThatAUsersTemplatePrintsSurvivesOrIsRefused() throws IOException {
    ImageSpec image = ImageSpec.builder("template", DefinitionBuilder.BUSYBOX).build();
    String header =
        "Bootstrap: ${stages[0].bootstrap}\nFrom: ${stages[0].from}\n%help\nIt's help\n";
    Templates parameters = Templates.standard();
    StringBuilder template = new StringBuilder(header);
    List<String> printed = new ArrayList<>();
    List<String> exported = new ArrayList<>();
    StringBuilder variables = new StringBuilder();
    for (int i = 0; i < TEXTS.size(); i++) {
      String text = TEXTS.get(i);
      String value = "${params.V" + i + "}";
      parameters = parameters.withParameter("V" + i, text);
      String post = "%post\nprintf '%s\\0' " + value + " \"" + value + "\" >>/printed\n";
      if (renderer(parameters, header + post).check(image).isEmpty()) {
        template.append(post);
        printed.addAll(List.of(text, text));
      }
      String environment = "%environment\nexport V" + i + "=" + value + "\n";
      if (renderer(parameters, header + environment).check(image).isEmpty()) {
        template.append(environment);
        variables.append(" \"$V" + i + "\"");
        exported.add(text);
      }
    }

    engine.build(renderer(parameters, template.toString()), image).succeeded();

    assertThat(printed).contains("it's", "$(touch pwned)", "ends\\", "%post", "日本語");
    assertThat(exported).contains("two words", "\"quoted\"", "$(touch pwned)");
    assertThat(shell(image, "cat /printed; printf '%s\\0'" + variables))
        .isEqualTo(Copies.plusAll(printed, exported));
  }

  private static DefinitionFile renderer(Templates parameters, String template) {
    return DefinitionFile.create()
        .withTemplates(parameters.with(Templates.Output.APPTAINER_DEF, template));
  }

  private List<String> shell(ImageSpec image, String code) {
    return ImageTextIT.split(engine.shell(image, code));
  }
}
