package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sites by name and from the environment, in a process of its own. */
class SiteOptionsTest {
  @TempDir Path directory;

  @BeforeEach
  void write() throws IOException {
    Path sites = Files.createDirectories(directory.resolve(".config/jobwright/sites"));
    Files.writeString(
        sites.resolve("lab.yaml"), "scheduler: slurm\nssh: login\ndefaults: {env: {TEAM: blue}}");
    Files.writeString(sites.resolve("pool.yaml"), "scheduler: condor");
    Files.writeString(directory.resolve("j.yaml"), "command: printenv TEAM");
    Path ssh = Files.createDirectories(directory.resolve("bin")).resolve("ssh");
    Files.writeString(
        ssh, "#!/bin/sh\necho \"ssh: Could not resolve hostname $*\" >&2\nexit 255\n");
    assertThat(ssh.toFile().setExecutable(true)).isTrue();
  }

  private Outcome jobwright(String site, String... args) {
    return Processes.run(
        directory,
        Map.of(
            "JOBWRIGHT_SITE",
            site,
            "HOME",
            directory.toString(),
            "XDG_CONFIG_HOME",
            "",
            "XDG_STATE_HOME",
            directory.resolve("state").toString(),
            "PATH",
            directory.resolve("bin") + ":" + System.getenv("PATH")),
        "",
        RunCommandsTest.command(args));
  }

  @Test
  void sitesAreListedAndShown() throws IOException {
    Path sites = directory.resolve(".config/jobwright/sites");
    Files.writeString(sites.resolve("lumi.yaml"), "extends: lumi\nssh: me@lumi");
    Files.writeString(sites.resolve("broken.yaml"), "shh: x");

    assertThat(jobwright("", "site", "list").succeeded())
        .containsPattern("broken +\\? +\\S+/broken.yaml")
        .containsPattern("lumi +slurm +\\(hidden by yours\\)")
        .containsPattern("polaris +pbs +.*2026-08-19, and was not tried there");
    assertThat(jobwright("", "site", "show", "frontier").succeeded()).contains("# Source: ");
    assertThat(jobwright("lumi", "site", "show").succeeded()).contains("me@lumi", "standard-g");
  }

  @Test
  void theVariableGivesTheTargetAndAFlagWins() {
    assertThat(jobwright("lab", "render", "j.yaml", "--with", "resources.time=1h").succeeded())
        .contains("#SBATCH --time=01:00:00", "TEAM=blue");
    assertThat(jobwright("lab", "render", "j.yaml", "--site", "pool").succeeded())
        .contains("queue")
        .doesNotContain("#SBATCH", "blue");
    assertThat(jobwright("lab", "check", "j.yaml", "--site", "").status()).isEqualTo(2);
  }

  @Test
  void aLocalRunStaysOffTheLoginNode() {
    Outcome run = jobwright("lab", "run", "j.yaml", "--on", "local");
    String id = run.err().replaceFirst("(?s).*(local:\\d+).*", "$1");

    assertThat(run.succeeded()).isEqualTo("blue\n");
    assertThat(jobwright("lab", "logs", id).succeeded()).isEqualTo("blue\n");
  }

  @Test
  void aHostsFlagWins() {
    assertThat(jobwright("lab", "cancel", "7").err()).contains("login");
    assertThat(jobwright("lab", "cancel", "7", "--ssh", "other").err())
        .contains("other")
        .doesNotContain(" login ");
  }

  @Test
  void anUnknownSiteNamesTheVariable() {
    Outcome status = jobwright("lub", "status", "slurm:7");

    assertThat(status.status()).isOne();
    assertThat(status.err()).contains("did you mean lab?", "JOBWRIGHT_SITE");
  }

  @Test
  void anOverrideNeedsAValue() {
    Outcome check =
        Cli.jobwright("check", directory.resolve("j.yaml"), "--to", "shell", "--with", "qos");

    assertThat(check.status()).isEqualTo(2);
    assertThat(check.err()).contains("KEY=VALUE");
  }

  @Test
  void everyCommandThatReachesASchedulerTakesASite() {
    Main.commandLine("")
        .getSubcommands()
        .forEach(
            (name, command) -> {
              Set<String> options = command.getCommandSpec().optionsMap().keySet();
              if (options.contains("--ssh")) {
                assertThat(options).as(name).contains("--site");
              }
            });
  }
}
