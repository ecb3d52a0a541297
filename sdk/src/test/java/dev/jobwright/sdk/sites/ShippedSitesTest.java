package dev.jobwright.sdk.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Site;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.Sites;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The limits in the centres' tables, each at its edge. */
class ShippedSitesTest {
  @TempDir Path folder;

  @Test
  void everyFileIsListed() throws IOException {
    Path profiles = Project.root().resolve("sdk/src/main/resources/dev/jobwright/sdk/profiles");
    try (Stream<Path> files = Files.list(profiles)) {
      assertThat(files.map(file -> file.getFileName().toString().replace(".yaml", "")).sorted())
          .containsExactlyElementsOf(Sites.shipped());
    }
  }

  @ParameterizedTest
  @MethodSource("dev.jobwright.sdk.Sites#shipped")
  void eachTakesAPlainJobAndSaysThatItWasNotTried(String name) throws IOException {
    Site site = Sites.in(folder).find(name);

    assertThat(site.ssh()).isEmpty();
    assertThat(SpecFiles.create().parseSite("copy.yaml", SpecFiles.toYaml(site))).isEqualTo(site);
    assertThat(check(name, "resources: {time: 10m}"))
        .noneMatch(Diagnostic::isError)
        .filteredOn(found -> found.code().equals("site-notice"))
        .singleElement()
        .matches(found -> found.message().matches(".* 20\\d\\d.*was not tried there"));
  }

  @Test
  void aMisspeltNameGetsAShippedOne() {
    assertThat(Sites.in(folder).find("LUMI").name()).isEqualTo("lumi");
    assertThatThrownBy(() -> Sites.in(folder).find("fronteir"))
        .hasMessageContaining("did you mean frontier?");
    assertThatThrownBy(() -> Sites.in(folder).find("swan.yaml"))
        .hasMessageContaining("did you mean swan?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "frontier|resources: {nodes: 91, time: 2h}",
        "frontier|resources: {nodes: 92, time: 6h}",
        "frontier|resources: {nodes: 184, time: 12h}",
        "frontier|resources: {nodes: 9472, tasksPerNode: 56}",
        "frontier|queue: extended, resources: {nodes: 64, time: 24h}",
        "frontier|queue: unlisted, resources: {nodes: 1, time: 24h}",
        "frontier|resources: {nodes: 1, tasksPerNode: 64}, slurm: {options: {core-spec: 0}}",
        "frontier|resources: {time: 12h}, slurm: {options: {nodes: 200}}",
        "frontier|resources: {time: 12h}, slurm: {reservation: mine}",
        "lumi|queue: small, resources: {memory: 900G, time: 3d}, array: 1-220",
        "lumi|queue: standard-g, gpus: 8, resources: {nodes: 1024, tasksPerNode: 56, time: 2d}",
        "daint|gpus: 4, resources: {nodes: 1000, time: 24h}",
        "perlmutter|qos: shared, gpus: 2",
        "perlmutter|qos: preempt, resources: {time: 2h}",
        "polaris|queue: prod, resources: {nodes: 25, time: 6h}",
        "polaris|queue: prod, resources: {nodes: 496, time: 24h}",
        "derecho|queue: develop, resources: {nodes: 2, tasksPerNode: 128, time: 6h}",
        "derecho|queue: preempt, qos: economy, resources: {time: 100h}",
        "myriad|resources: {time: 72h, memory: 1400G}",
        "myriad|resources: {tasks: 36, time: 48h}"
      })
  void whatTheCentreAllowsIsAccepted(String site, String keys) throws IOException {
    assertThat(check(site, keys)).noneMatch(Diagnostic::isError);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "frontier|resources: {nodes: 91, time: 3h}|set time to 2h, or ask for 92 nodes",
        "frontier|resources: {nodes: 8, time: 7h}|or ask for 184 nodes; or use the queue extended",
        "frontier|resources: {nodes: 100, time: 13h}|set time to 6h",
        "frontier|qos: debug, resources: {nodes: 200, time: 3h}|2h, or use another QOS",
        "frontier|resources: {nodes: 1, tasksPerNode: 8, cpusPerTask: 8}|ask for 56 on a node",
        "frontier|gpus: 9|ask for 8 on a node",
        "frontier|gpus: {count: 1, model: A100}|frontier has mi250x",
        "frontier|array: 1-101|several runs",
        "lumi|queue: small-g, gpus: 8, resources: {nodes: 5}|or use the queue standard-g",
        "lumi|queue: dev-g, array: 1-3|several runs",
        "lumi|queue: standard, resources: {memory: 300G}|or use the queue small",
        "daint|queue: debug, resources: {time: 1h}|or use the queue normal",
        "perlmutter|qos: shared, gpus: 3|ask for 2 GPUs in all",
        "perlmutter|qos: preempt, resources: {time: 1h}|set time to 2h",
        "polaris|queue: prod, resources: {nodes: 24, time: 4h}|set time to 3h, or ask for 25 nodes",
        "polaris|queue: prod, resources: {nodes: 2, time: 1h}|set nodes to 10; or use the queue",
        "polaris|queue: debug, resources: {time: 1m}|set time to 5m",
        "derecho|queue: develop, resources: {nodes: 3, tasksPerNode: 128}|ask for 256 CPUs",
        "derecho|resources: {time: 13h}|set time to 12h",
        "myriad|resources: {cpusPerTask: 4, time: 72h}|set time to 2d, or ask for 1 CPU in all",
        "myriad|resources: {tasks: 37}|ask for 36 CPUs",
        "myriad|gpus: {count: 4, model: v100}|or for a100"
      })
  void aRefusalNamesWhatWouldFit(String site, String keys, String remedy) throws IOException {
    assertThat(check(site, keys))
        .filteredOn(Diagnostic::isError)
        .singleElement()
        .satisfies(found -> assertThat(found.code()).isEqualTo("site-limit"))
        .satisfies(found -> assertThat(found.remedy()).containsIgnoringCase(remedy));
  }

  @ParameterizedTest
  @CsvSource({
    "frontier, MI250X, amd",
    "lumi, MI250X, amd",
    "daint, GH200, nvidia",
    "perlmutter, A100, nvidia"
  })
  void aModelIsCheckedButNotWritten(String name, String model, String vendor) throws IOException {
    String keys = "gpus: {count: 1, model: %s, vendor: %s}".formatted(model, vendor);
    assertThat(render(name, keys)).contains("--gres=gpu:1\n");
    assertThat(check(name, keys)).allMatch(found -> found.severity() == Diagnostic.Severity.NOTE);
  }

  @Test
  void aModelThatNoTypeCanChooseDrawsAWarning() throws IOException {
    Files.writeString(
        folder.resolve("mine.yaml"),
        "extends: lumi\nqueues: [{name: small-g, nodes: [lumi-g, lumi-d-gpu]}]");
    assertThat(check("mine", "gpus: {count: 1, model: A40}"))
        .anyMatch(found -> found.message().endsWith("may get another model"));
  }

  @Test
  void aJobForMpichGetsCraysLauncher() throws IOException {
    String keys = "mpi: mpich, resources: {nodes: 2, tasksPerNode: 4, time: 10m}";
    assertThat(render("derecho", keys))
        .isEqualTo(render("derecho", keys.replace("mpich", "craympich")));
  }

  @Test
  void aJobWithGpusThatFitsNoListedQueueIsToldSo() throws IOException {
    assertThat(check("lumi", "gpus: 1, resources: {time: 5d}"))
        .anyMatch(found -> found.remedy().equals("set time to 3d, or name a queue"));
  }

  private String render(String name, String keys) throws IOException {
    Site site = Sites.in(folder).find(name);
    return Renderer.at(site).render(job(keys), Target.of(site).orElseThrow()).main().text();
  }

  private Path job(String keys) throws IOException {
    return Files.writeString(
        folder.resolve("job.yaml"), "{command: [./a.out], account: mine, " + keys + "}");
  }

  private List<Diagnostic> check(String name, String keys) throws IOException {
    Site site = Sites.in(folder).find(name);
    return Renderer.at(site).check(job(keys), Target.of(site).orElseThrow());
  }
}
