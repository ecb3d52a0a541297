package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With a site in the environment, no command needs to name the scheduler or its host. */
class NamedSiteIT {
  private final TestBed bed = TestBed.open();

  @ParameterizedTest
  @ValueSource(strings = {"slurm", "condor"})
  void aJobRunsThereWithTheDefaults(String scheduler) throws IOException {
    Files.createDirectories(bed.directory().resolve("jobwright/sites"));
    bed.write("ssh", "#!/bin/sh\nexec \"$TESTBED\" run ssh \"$@\"\n");
    bed.write(
        "jobwright/sites/bed.yaml",
        """
        scheduler: %s
        ssh: head
        defaults:
          resources: {memory: 100M, time: 5m}
          env: {A: site, B: site, C: site}
        """
            .formatted(scheduler));
    bed.write("j.yaml", "command: printenv A B C\nenv: {B: file, C: file}");

    String id = jobwright("submit", "j.yaml", "--with", "env.C=flag").succeeded().strip();

    assertThat(id).startsWith(scheduler + ":");
    String number = id.substring(id.indexOf(':') + 1);
    assertThat(jobwright("status", "--wait", number).succeeded()).contains("succeeded");
    assertThat(jobwright("logs", id).succeeded()).isEqualTo("site\nfile\nflag\n");
    // A run's scripts hold the values of its variables.
    assertThat(bed.run("sh", "-c", "stat -c %a .jobwright/*/ | sort -u").out()).isEqualTo("700\n");
  }

  private Outcome jobwright(String... args) {
    List<String> command = RunCommandsTest.command(args);
    command.addAll(List.of("--dir", bed.directory().toString()));
    return Processes.run(
        bed.directory(),
        Map.of(
            "JOBWRIGHT_SITE",
            "bed",
            "XDG_CONFIG_HOME",
            bed.directory().toString(),
            "PATH",
            bed.directory() + ":" + System.getenv("PATH"),
            "TESTBED",
            Project.root().resolve("testbed/testbed").toString()),
        "",
        command);
  }
}
