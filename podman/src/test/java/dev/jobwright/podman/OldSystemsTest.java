package dev.jobwright.podman;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a stand-in for Podman gets from an old bash, or if it says that it is old itself. */
class OldSystemsTest {
  private static final String LONG = "/local/" + "a b".repeat(14);

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "3.4.4,true",
    "4.9.3,true",
    "5.0.3,true",
    "5.1.0,false",
    "5.4.2,false",
    "10.0.1,false"
  })
  void aLongStorageGetsAShortRunRootOnlyWherePodmanNeedsIt(String version, boolean moved)
      throws IOException {
    List<String> roots = option("--runroot=", run(version, "", LONG));

    assertThat(roots).hasSize(2).containsOnly(roots.get(0));
    if (moved) {
      assertThat(roots.get(0)).hasSizeLessThanOrEqualTo(50);
      assertThat(option("--runroot=", run(version, "", LONG + "2")))
          .doesNotContainAnyElementsOf(roots);
    } else {
      assertThat(roots.get(0)).isEqualTo(LONG + "/run");
    }
  }

  @Test
  void containersHaveNamesOfTheirOwnWithoutBashpid() throws IOException {
    assertThat(option("--name=", run("5.4.2", "unset BASHPID\n", "/s")))
        .hasSize(2)
        .doesNotHaveDuplicates()
        .allMatch(name -> name.matches("jobwright-0-.*-[0-9]+"));
  }

  /** The arguments that two steps give to {@code podman run}. */
  private List<String> run(String version, String firstLines, String storage) throws IOException {
    Path podman = Files.createDirectories(directory.resolve("bin")).resolve("podman");
    Files.writeString(
        podman,
        """
        #!/bin/sh
        if [ "$1" = --version ]; then echo "podman version $VERSION"; else printf '%s\\n' "$@"; fi
        """);
    Files.setPosixFilePermissions(podman, PosixFilePermissions.fromString("rwx------"));
    JobSpec job =
        JobSpec.builder("job")
            .container(ContainerSpec.builder("localhost/a").storage(storage).build())
            .step(Step.of("a"))
            .step(Step.of("b"))
            .build();
    Map<String, String> env =
        Map.of("PATH", podman.getParent() + ":" + System.getenv("PATH"), "VERSION", version);
    String script = firstLines + Bash.create().script(job).main().text();
    return Processes.run(directory, env, script, List.of("bash")).succeeded().lines().toList();
  }

  private static List<String> option(String prefix, List<String> arguments) {
    return arguments.stream()
        .filter(argument -> argument.startsWith(prefix))
        .map(argument -> argument.substring(prefix.length()))
        .toList();
  }
}
