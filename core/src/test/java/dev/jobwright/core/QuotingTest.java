package dev.jobwright.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.testsupport.AwkwardText;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuotingTest {
  @Provide
  Arbitrary<List<String>> batches() {
    return AwkwardText.any().list().ofSize(12);
  }

  @Property(seed = "1", tries = 40)
  void anyStringArrivesIntact(@ForAll("batches") List<String> texts) throws IOException {
    assertArrive(texts);
  }

  @Test
  void everySampleArrivesIntactInAScriptThatPassesShellCheck() throws IOException {
    Processes.assertPassesShellCheck(
        Bash.create().script(assertArrive(AwkwardText.SAMPLES)).main().text());
  }

  @Property(seed = "2", tries = 100)
  void wordsAndFallbacksArriveIntactInEachDialect(@ForAll("batches") List<String> texts) {
    Processes.assumeInstalled("dash");
    List<Word> words = new ArrayList<>(Words.texts("printf", "%s\\0"));
    StringBuilder expected = new StringBuilder();
    for (String text : texts) {
      words.add(
          Word.text(text).append(Word.env("SET")).append(text).append(Word.env("UNSET", text)));
      expected.append(text).append("a *").append(text).append(text).append('\0');
    }
    Map<String, String> env = Map.of("SET", "a *");
    assertThat(
            Processes.run(Project.root(), env, Shell.BASH.command(words), List.of("bash"))
                .succeeded())
        .isEqualTo(expected.toString());
    assertThat(
            Processes.run(Project.root(), env, Shell.POSIX.command(words), List.of("dash"))
                .succeeded())
        .isEqualTo(expected.toString());
  }

  @Test
  void textSurvivesHistoryExpansionAtAPrompt() {
    List<Word> words =
        List.of(
            Word.text("printf"),
            Word.text("%s|"),
            Word.text("it's !!"),
            Word.env("HOME").append("!x"),
            Word.env("UNSET", "a!b 'c'"));
    Outcome outcome =
        Processes.run(
            Project.root(),
            Map.of("HOME", "/h"),
            "set -H -o history\ntrue\n" + Shell.BASH.command(words),
            List.of("bash"));
    assertThat(outcome.succeeded()).isEqualTo("it's !!|/h!x|a!b 'c'|");
  }

  @Property(seed = "3", tries = 300)
  void aWordReadsBackFromItsWrittenForm(@ForAll("batches") List<String> texts) {
    Word word =
        Word.text(texts.get(0))
            .append(Word.env("A", texts.get(1)))
            .append(texts.get(2) + "$")
            .append(Word.jobId())
            .append(texts.get(3));
    assertThat(Word.parse(word.toString())).isEqualTo(word);
  }

  @ParameterizedTest
  @ValueSource(strings = {"if", "time", "A=b", "two words", "{", "~"})
  void aProgramIsNeverTakenForShellSyntax(String name, @TempDir Path directory) throws IOException {
    assertThat(
            Files.writeString(directory.resolve(name), "#!/bin/sh\necho ran $1\n")
                .toFile()
                .setExecutable(true))
        .isTrue();
    Map<String, String> env = Map.of("PATH", directory + ":" + System.getenv("PATH"));
    assertThat(Scripts.run(Scripts.job(Step.of(name, "x")), directory, env).succeeded())
        .isEqualTo("ran x\n");
  }

  @Test
  void whatNoProcessCanGetIsRefusedByField() {
    assertThat(
            Scripts.errors(
                Scripts.job(Step.of("-x", "a\0b"))
                    .env("A", "\ud800")
                    .env("UID", "1")
                    .workdir("\0")))
        .containsExactlyInAnyOrder(
            "steps[0].command[0] cannot-encode",
            "steps[0].command[1] cannot-encode",
            "env.A cannot-encode",
            "env.UID cannot-encode",
            "workdir cannot-encode");
  }

  /** Passes each text as an argument, as a variable's value and as the name of a directory. */
  private static JobSpec assertArrive(List<String> texts) throws IOException {
    Path root = Files.createTempDirectory(Path.of("target"), "quoting").toRealPath();
    JobSpec.Builder job = Scripts.job();
    StringBuilder expected = new StringBuilder();
    for (int i = 0; i < texts.size(); i++) {
      String text = texts.get(i);
      String name = text.replace('/', '_');
      String directory = name.matches("\\.{0,2}") ? "dots" : name;
      Files.createDirectories(root.resolve(directory));
      job.env("V" + i, text);
      job.step(
          Step.builder("sh")
              .args("-c", "printf '%s\\0' \"$1\" \"$V" + i + "\" \"$OWN\" \"$PWD\"", "sh", text)
              .env("OWN", text)
              .workdir(directory)
              .build());
      expected
          .append((text + '\0').repeat(3))
          .append(root)
          .append('/')
          .append(directory)
          .append('\0');
    }
    assertThat(Scripts.run(job, root).succeeded()).isEqualTo(expected.toString());
    return job.build();
  }
}
