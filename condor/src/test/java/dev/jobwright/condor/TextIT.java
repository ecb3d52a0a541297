package dev.jobwright.condor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.testsupport.AwkwardText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Users' text reaches the program as it is, whatever carries it. */
class TextIT extends OnPool {
  private static final List<String> PIECES =
      List.of(
          "$", "$", "(", ")", "DOLLAR", "ENV", "Process", "F", "x", "[", "]", ":", "'", "\"", "\\",
          " ", ",", "@", "#");
  private static final String PRINT =
      "#!/bin/sh\n"
          + "n=0; for a; do eval \"v=\\$V$n\"; printf '%s\\0%s\\0' \"$a\" \"$v\"; n=$((n+1));"
          + " done\n";

  private static List<String> texts() {
    List<String> texts = new ArrayList<>(AwkwardText.SAMPLES);
    texts.addAll(List.of("a b", "\"c\"", "$(", "$(Process)", "$ENV(HOME)", "$", "x\\\"", "queue"));
    Random random = new Random(3);
    for (int i = 0; i < 400; i++) {
      texts.add(
          random
              .ints(1 + random.nextInt(7), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(Collectors.joining()));
    }
    return texts;
  }

  private static JobSpec.Builder printing(String name, List<String> texts) {
    JobSpec.Builder job = job(name).step(Step.builder("./print").args(texts).build());
    for (int i = 0; i < texts.size(); i++) {
      job.env("V" + i, texts.get(i));
    }
    return job;
  }

  private static boolean isDirect(JobSpec.Builder job) {
    return Condor.create().batch(job.build()).files().size() == 1;
  }

  private void assertPrinted(String log, List<String> texts) {
    List<String> expected = texts.stream().flatMap(text -> Stream.of(text, text)).toList();
    List<String> printed = List.of(bed.read(log).split("\0", -1));
    assertThat(printed.subList(0, printed.size() - 1)).as(log).containsExactlyElementsOf(expected);
  }

  @Test
  void anyTextArrivesAsArgumentAndVariable() {
    bed.needing("apptainer").write("print", PRINT);
    ContainerSpec image = ContainerSpec.builder(BUSYBOX).build();
    List<String> all = texts();
    List<String> plain =
        all.stream().filter(text -> isDirect(printing("x", List.of(text)))).toList();
    List<String> plainInImage =
        all.stream()
            .filter(text -> isDirect(printing("x", List.of(text)).container(image)))
            .toList();
    assertThat(plain).contains("", "it's", "$$", "$(Process)", "ends\\").hasSizeGreaterThan(400);
    assertThat(plain).doesNotContain("$$(Cpus)", "$$([1+1])", "$(DOLLAR)", "a\nb");
    assertThat(isDirect(printing("x", plain))).isTrue();

    assertSucceeds(
        submit(printing("direct", plain)),
        submit(printing("late", plain).array(ArraySpec.of(0).withThrottle(1))),
        submit(printing("wrapped", all)),
        submit(printing("image-direct", plainInImage).container(image)),
        submit(printing("image-wrapped", all).container(image)));

    assertPrinted("direct.out", plain);
    assertPrinted("late.out", plain);
    assertPrinted("wrapped.out", all);
    assertPrinted("image-direct.out", plainInImage);
    assertPrinted("image-wrapped.out", all);
  }

  @Test
  void anyTextArrivesInARow() {
    List<Map<String, String>> tabled =
        List.of(
            Map.of("a", "two words, more", "größe", "größe(1)"),
            Map.of("a", "x=*;y", "größe", "a#c"));
    List<Map<String, String>> awkward =
        List.of(Map.of("a", "", "größe", "it's\n$(x)"), Map.of("a", ") ", "größe", "\"\\"));
    Map<String, List<Map<String, String>>> cases =
        Map.of(
            "tabled",
            tabled,
            "awkward",
            awkward,
            "blanks",
            List.of(Map.of("a", "1 2", "größe", "3, 4")));
    List<String> clusters = new ArrayList<>();
    cases.forEach(
        (name, rows) ->
            clusters.add(
                submit(
                    JobSpec.builder(name)
                        .stdout(Word.parse(name + "${array.index}.out"))
                        .rows(rows)
                        .step(
                            Step.builder("printf")
                                .arg("%s|%s")
                                .arg(Word.row("a"))
                                .arg(Word.row("größe"))
                                .build()))));

    assertSucceeds(clusters.toArray(String[]::new));
    cases.forEach(
        (name, rows) -> {
          for (int i = 0; i < rows.size(); i++) {
            assertThat(bed.read(name + i + ".out"))
                .isEqualTo(rows.get(i).get("a") + "|" + rows.get(i).get("größe"));
          }
        });
  }

  /** Whatever is not refused is the same in the job's ad, once the queue has stored it. */
  @Test
  void anyTextIsAnAttributeOrIsRefused() {
    CondorOptions.Builder options = CondorOptions.builder().command("hold", "true");
    List<String> kept = new ArrayList<>();
    for (String text : texts()) {
      try {
        CondorOptions one = CondorOptions.builder().attribute("A", text).build();
        Condor.create().batch(job("x").step(Step.of("true")).with(one).build());
        options.attribute("A" + kept.size(), text);
        kept.add(text);
      } catch (RefusedException e) {
        assertThat(e.diagnostics()).extracting(Diagnostic::code).containsOnly("cannot-encode");
      }
    }
    assertThat(kept).hasSizeGreaterThan(350);

    String cluster = submit(job("x").step(Step.of("true")).with(options.build()));
    try {
      List<String> command = new ArrayList<>(List.of("condor_q", cluster, "-af:n"));
      IntStream.range(0, kept.size()).forEach(i -> command.add("strcat(\"<\", A" + i + ", \">\")"));
      assertThat(
              bed.run("", command)
                  .succeeded()
                  .lines()
                  .map(String::strip)
                  .filter(line -> !line.isEmpty()))
          .containsExactlyElementsOf(kept.stream().map(text -> "<" + text + ">").toList());
    } finally {
      bed.run("condor_rm", cluster);
    }
  }

  @Test
  void oddNamesOfFoldersAndLogsWork() {
    String folder = "run one, $(x) 50% #'q\"";
    bed.run("mkdir", folder).succeeded();
    bed.write(folder + "/my program", "#!/bin/sh\npwd\n");

    assertSucceeds(
        submit(
            JobSpec.builder("it's $(a) \"job\"")
                .workdir(folder)
                .stdout(Word.jobName().append(".out"))
                .step(Step.of("./my program"))));

    assertThat(bed.read(folder + "/it's $(a) \"job\".out"))
        .isEqualTo(bed.directory().resolve(folder) + "\n");
  }
}
