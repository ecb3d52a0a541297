package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.condor.CondorScheduler;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.core.run.Schedulers;
import dev.jobwright.gridengine.GridEngineScheduler;
import dev.jobwright.pbs.PbsScheduler;
import dev.jobwright.slurm.SlurmScheduler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SitesTest {
  @TempDir Path folder;

  @Test
  void aSiteIsFoundByItsNameOrPath() throws IOException {
    Files.writeString(folder.resolve("lab.yaml"), "ssh: ${params.host}");
    Path other = Files.writeString(folder.resolve("far away.json"), "{\"scheduler\": \"Condor\"}");
    Files.writeString(folder.resolve("lab.yaml~"), "");
    Sites sites = Sites.in(folder).withFiles(SpecFiles.create().withParameter("host", "login"));

    assertThat(sites.names()).containsExactly("far away", "lab");
    assertThat(sites.find("lab")).isEqualTo(Site.builder("lab").ssh("login").build());
    assertThat(sites.find("far away").scheduler()).contains("condor");
    assertThat(Target.of(Sites.in(folder.resolve("none")).find(other.toString())))
        .contains(Target.CONDOR);
    assertThatThrownBy(() -> sites.find("lub"))
        .isInstanceOf(RefusedException.class)
        .hasMessageContainingAll(folder.toString(), "did you mean lab?");
  }

  @Test
  void theUsersSiteComesBeforeAProfileOfItsName() throws IOException {
    assertThat(Sites.in(folder).find("for-tests").scheduler()).contains("condor");
    Files.writeString(folder.resolve("for-tests.yml"), "scheduler: slurm");
    assertThat(Sites.in(folder).find("for-tests").scheduler()).contains("slurm");
  }

  @ParameterizedTest
  @CsvSource({"scheduler: slrum, did you mean slurm?", "ssh: -oProxyCommand=x, not a destination"})
  void aWrongSchedulerOrHostIsRefused(String line, String text) {
    assertThatThrownBy(() -> SpecFiles.create().parseSite("s.yaml", line))
        .hasMessageContainingAll("s.yaml:1", text);
  }

  @Test
  void aClustersSchedulerUsesTheSitesHost() {
    Site lab = Site.builder("lab").ssh("login").build();

    assertThat(
            List.of(
                SlurmScheduler.at(lab),
                CondorScheduler.at(lab),
                GridEngineScheduler.at(lab),
                PbsScheduler.at(lab)))
        .allSatisfy(scheduler -> assertThat(scheduler.toString()).endsWith(" on login"));
    assertThat(SlurmScheduler.at(lab).via(Host.local())).hasToString("Slurm on this machine");
    assertThat(LocalScheduler.at(lab)).hasToString("Local jobs on this machine");
  }

  @Test
  void aSiteMustNameASchedulerThatIsPresent() {
    assertThatThrownBy(() -> Schedulers.at(Site.builder("lab").build()))
        .hasMessageContainingAll("names no scheduler", "condor", "local", "slurm");
    assertThatThrownBy(() -> Schedulers.at(Site.builder("lab").scheduler("lsf").build()))
        .hasMessageContainingAll("missing-module", "lsf");
  }
}
