package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeCommandTest {
  @TempDir Path directory;

  private Outcome jobwright(String... args) {
    Processes.assumeInstalled("bash");
    Map<String, String> env = Map.of("XDG_STATE_HOME", directory.resolve("state").toString());
    return Processes.run(directory, env, "", RunCommandsTest.command(args));
  }

  @Test
  void resumesWithoutTheFileOrItsSheetAndCleans() throws IOException {
    Path sheet = Files.writeString(directory.resolve("cities.csv"), "city\nOslo\nRome\nBern\n");
    Path file =
        Files.writeString(
            directory.resolve("w.yaml"),
            """
            kind: workflow
            jobs:
              - {name: first, command: "true"}
              - name: visit
                after: first
                rows: {from: cities.csv}
                command: [sh, -c, 'echo "$0" >>ran; test ! -e "$0"', "${row.city}"]
              - {name: alert, after: {job: visit, on: failure}, command: "true"}
            """);
    Files.createFile(directory.resolve("Rome"));
    assertThat(jobwright("run", "w.yaml", "--key", "tour").status()).isEqualTo(1);
    for (Path gone : List.of(sheet, file, directory.resolve("ran"))) {
      Files.delete(gone);
    }

    Outcome second = jobwright("resume", "tour", "--wait");
    assertThat(second.status()).isEqualTo(1);
    assertThat(second.out()).contains("local:1.0 succeeded\n", "task 1 (city=Rome)");
    Outcome repeated = jobwright("resume", "local:1.1");
    assertThat(repeated.succeeded()).isEqualTo("local:1.0\nlocal:2.0\nlocal:2.1\n");
    assertThat(repeated.err()).contains("has been resumed already, as local:2.0");

    Files.delete(directory.resolve("Rome"));
    assertThat(jobwright("resume", "--wait").succeeded()).contains("local:3.1 skipped");
    assertThat(directory.resolve("ran")).hasContent("Rome\nRome");
    assertThat(jobwright("status", "local:1.1_1").err())
        .contains("local:1.1 was resumed as local:3.0");

    String last =
        jobwright("list", "--runs")
            .succeeded()
            .replaceAll("(?s).* local (\\.jobwright/\\S+).*", "$1");
    assertThat(jobwright("resume", "./" + last + "/").err()).contains("nothing to resume");

    Outcome clean = jobwright("clean");
    assertThat(clean.succeeded().lines()).hasSize(3).contains(last);
    assertThat(clean.err()).contains("with the logs");
    Outcome none = jobwright("resume");
    assertThat(none.status()).isEqualTo(1);
    assertThat(none.err())
        .contains("no run was submitted from " + directory.toRealPath() + " on this machine")
        .doesNotContain("--on local");
  }

  @Test
  void warnsOfEachFileThatHasChangedSinceTheFirstRun() throws IOException {
    Path sheet = Files.writeString(directory.resolve("n.csv"), "n\n1\nn/a\n");
    String job = "rows: {from: n.csv}\ncommand: [test, '${row.n}', -gt, 0]\n";
    Files.writeString(directory.resolve("j.yaml"), job);
    assertThat(jobwright("run", "j.yaml").status()).isEqualTo(1);
    assertThat(jobwright("resume", "--wait").err()).doesNotContain("has changed");

    Files.writeString(sheet, "n\n1\n2\n");
    Outcome mended = jobwright("resume", "--wait");
    assertThat(mended.out()).contains("task 1 (n=n/a)");
    assertThat(mended.err()).contains("n.csv has changed").doesNotContain("j.yaml has changed");
    assertThat(jobwright("run", "j.yaml", "--with", "array=1-1").status()).isZero();

    Files.writeString(
        directory.resolve("w.yaml"), "kind: workflow\njobs: [{name: a, command: 'false'}]");
    assertThat(jobwright("run", "w.yaml").status()).isEqualTo(1);
    Files.writeString(
        directory.resolve("w.yaml"), "kind: workflow\njobs: [{name: a, command: 'true'}]");
    assertThat(jobwright("resume", "--wait").err()).contains("w.yaml has changed");
  }

  @Test
  void waitsForAResumptionThatIsGoingAndPointsToIt() throws IOException {
    Files.writeString(
        directory.resolve("j.yaml"),
        """
        name: gate
        resources: {time: 2m}
        command: [sh, -c, 'test -e mended && until test -e open; do sleep 0.1; done']
        """);
    Files.writeString(directory.resolve("site.yaml"), "kind: site\nname: ${params.place}\n");
    assertThat(jobwright("run", "j.yaml").status()).isEqualTo(1);
    Files.createFile(directory.resolve("mended"));
    try {
      Outcome first = jobwright("resume", "--site=site.yaml", "--set=place=x", "--set=alpha=2");
      assertThat(first.succeeded()).isEqualTo("local:2\n");
      assertThat(first.err())
          .containsOnlyOnce("--set alpha")
          .contains("stay as they were first submitted")
          .doesNotContain("--set place");

      Outcome waiting = jobwright("resume", "--timeout", "1s");
      assertThat(waiting.status()).isEqualTo(ExitStatus.STILL_GOING);
      assertThat(waiting.out()).startsWith("local:2 ");
      assertThat(jobwright("resume", "--grow", "--timeout", "1s").err())
          .contains("has not ended", "jobwright status --wait local:2");
    } finally {
      Files.createFile(directory.resolve("open"));
    }
    Outcome old = jobwright("status", "--wait", "local:1", "local:2", "--set", "alpha=2");
    assertThat(old.out()).contains("local:1 failed", "local:2 succeeded");
    assertThat(old.err())
        .contains("local:1 was resumed as local:2")
        .containsOnlyOnce("--set alpha");
  }

  @Test
  void saysWhereItFoundNoRun() throws IOException {
    Path bin = Files.createDirectory(directory.resolve("bin"));
    Path ssh = bin.resolve("ssh");
    Files.writeString(
        ssh, "#!/bin/sh\nwhile [ \"$1\" != -- ]; do shift; done\nshift 2\nexec sh -c \"$*\"\n");
    assertThat(ssh.toFile().setExecutable(true)).isTrue();
    Files.writeString(
        directory.resolve("site.yaml"), "kind: site\nscheduler: slurm\nssh: login.invalid\n");
    Map<String, String> env =
        Map.of("JOBWRIGHT_SITE", "site.yaml", "PATH", bin + ":" + System.getenv("PATH"));
    Processes.assumeInstalled("bash");

    for (String call : List.of("resume", "list --runs", "clean")) {
      Outcome none = Processes.run(directory, env, "", RunCommandsTest.command(call.split(" ")));
      assertThat(none.out()).isEmpty();
      assertThat(none.status()).isEqualTo(call.equals("resume") ? 1 : 0);
      assertThat(none.err()).contains("from the home directory on login.invalid", "--on local");
    }
  }
}
