package dev.jobwright.sdk.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.pbs.PbsOptions;
import dev.jobwright.sdk.Sites;
import dev.jobwright.sdk.SpecFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExtendsTest {
  @TempDir Path folder;

  private Site write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name + ".yaml"), text);
    return Sites.in(folder).find(name);
  }

  @ParameterizedTest
  @MethodSource("dev.jobwright.sdk.Sites#shipped")
  void aFileMayExtendItsNamesake(String name) throws IOException {
    Site shipped = Sites.in(folder).find(name);
    assertThat(write(name, "extends: " + name + "\nssh: me@login"))
        .isEqualTo(shipped.toBuilder().name(name).ssh("me@login").build());
  }

  @Test
  void defaultsAreMergedAtEveryDepth() throws IOException {
    Site site =
        write(
            "mine",
            "extends: polaris\nnotice: null\n"
                + "defaults: {account: me, pbs: {resources: {filesystems: home}}}");
    JobSpec defaults = site.defaults().orElseThrow();

    assertThat(site.notice()).isEmpty();
    assertThat(defaults.account()).contains("me");
    PbsOptions options = defaults.extension(PbsOptions.class).orElseThrow();
    assertThat(options.resources()).isEqualTo(Map.of("filesystems", "home", "place", "scatter"));
    assertThat(options.chunkResources()).containsKey("system");
  }

  @Test
  void queuesAreChangedByNameAndRulesAreAdded() throws IOException {
    Site shipped = Sites.in(folder).find("frontier");
    Site site =
        write(
            "mine",
            """
            extends: frontier
            partitions: [ours, {name: extended, maxTime: 2d}]
            rules: [{when: {queue: ours}, maxNodes: 2}]
            """);

    assertThat(site.queues())
        .extracting(SiteQueue::name)
        .containsExactly("batch", "extended", "ours");
    assertThat(site.queues().get(1))
        .isEqualTo(shipped.queues().get(1).toBuilder().maxTime(Duration.ofDays(2)).build());
    assertThat(site.rules().subList(1, site.rules().size())).isEqualTo(shipped.rules());
    assertThat(write("bare", "extends: frontier\nrules: []").rules()).isEmpty();
  }

  @Test
  void aPathCountsFromTheFileThatHasIt() throws IOException {
    Path team = Files.createDirectory(folder.resolve("the team"));
    Files.writeString(team.resolve("base.yaml"), "extends: lumi\nscratch: /flash/${USER}/$$x");
    Files.writeString(team.resolve("lumi.yaml"), "extends: base.yaml\nssh: ${params.host:-far}");
    Site site = write("mine", "extends: the team/lumi.yaml");

    assertThat(site.ssh()).contains("far");
    assertThat(site.scheduler()).contains("slurm");
    assertThat(site.scratch())
        .isEqualTo(SpecFiles.create().readSite(team.resolve("base.yaml")).scratch());
  }

  @Test
  void aMistakeIsReportedInTheFileThatHasIt() throws IOException {
    Files.writeString(folder.resolve("base.yaml"), "\n\nmaxQueuedJobs: 0");
    Files.writeString(folder.resolve("job.yaml"), "kind: job\ncommand: x");

    assertThatThrownBy(() -> write("a", "extends: base.yaml")).hasMessageContaining("base.yaml:3");
    assertThatThrownBy(() -> write("a", "extends: job.yaml")).hasMessageContaining("not site");
    assertThatThrownBy(() -> write("a", "\nextends: lumy"))
        .hasMessageContainingAll("a.yaml:2", "did you mean lumi?");
    assertThatThrownBy(() -> write("a", "extends: gone.yaml"))
        .hasMessageContainingAll("a.yaml:1", "gone.yaml");
    assertThatThrownBy(() -> write("a", "extends: a.yaml")).hasMessageContaining("in a circle");
    assertThatThrownBy(() -> SpecFiles.create().parseSite("s.yaml", "extends: base.yaml"))
        .hasMessageContaining("reads no other file");
  }
}
