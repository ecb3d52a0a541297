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
    String queue = site.required().contains(Site.Requirement.QUEUE) ? "queue: debug, " : "";

    assertThat(site.ssh()).isEmpty();
    assertThat(SpecFiles.create().parseSite("copy.yaml", SpecFiles.toYaml(site))).isEqualTo(site);
    assertThat(check(name, queue + "resources: {time: 10m}"))
        .noneMatch(Diagnostic::isError)
        .filteredOn(found -> found.code().equals("site-notice"))
        .singleElement()
        .matches(found -> found.message().matches(".* 20\\d\\d.*was not tried there.*"));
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
        "derecho|resources: {memory: 235G}",
        "derecho|gpus: 4, resources: {memory: 487G}",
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
        "derecho|resources: {memory: 236G}|ask for 235G",
        "derecho|resources: {nodes: 2, tasksPerNode: 128, memoryPerCpu: 2G}|ask for 1880M",
        "derecho|resources: {nodes: 2489}|ask for 2488 nodes",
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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "lumi|gpus: 1, resources: {time: 5d}|set time to 3d",
        "lumi|gpus: 16|ask for 8",
        "lumi|gpus: {count: 1, model: A100}|mi250x",
        "lumi|gpus: 8, resources: {nodes: 2000}|set nodes to 1024",
        "lumi|gpus: 8, resources: {nodes: 5, time: 49h}|set nodes to 4, or set time to 2d",
        "lumi|resources: {time: 10d}|set time to 3d",
        "polaris|gpus: 5, resources: {nodes: 1, time: 1h}|ask for 4",
        "polaris|resources: {nodes: 497, time: 1h}|set nodes to 496",
        "polaris|gpus: 4, resources: {nodes: 4, time: 30m}, array: 0-9|in runs of 1",
        "aac|gpus: 9|ask for 8"
      })
  void aJobThatFitsNoListedQueueDrawsAWarning(String site, String keys, String remedy)
      throws IOException {
    List<Diagnostic> found = check(site, keys);

    assertThat(found)
        .filteredOn(one -> one.severity() == Diagnostic.Severity.WARNING)
        .anySatisfy(one -> assertThat(one.remedy()).contains(remedy));
    // Only a site that requires a queue refuses it.
    assertThat(found.stream().anyMatch(Diagnostic::isError)).isEqualTo(!site.equals("aac"));
  }

  @ParameterizedTest
  @CsvSource({"lumi, 5, standard", "polaris, 3, 'debug-scaling, capacity'"})
  void aJobThatMustNameAQueueIsToldWhichFit(String site, int nodes, String queues)
      throws IOException {
    assertThat(check(site, "resources: {time: 1h, nodes: " + nodes + "}"))
        .filteredOn(Diagnostic::isError)
        .extracting(Diagnostic::remedy)
        .containsExactly("add it: " + queues);
  }

  @Test
  void anArrayGoesToAQueueThatHasRoomForIt() throws IOException {
    assertThat(render("polaris", "gpus: 4, resources: {nodes: 4, time: 30m}, array: 0-1"))
        .contains("-q capacity\n");
    Files.writeString(
        folder.resolve("mine.yaml"),
        "extends: lumi\nrules: [{when: {queue: small-g}, maxQueuedJobs: 2}]");
    assertThat(render("mine", "gpus: 1, array: 1-2")).contains("--partition=small-g\n");
    assertThat(render("mine", "gpus: 1, array: 1-3")).contains("--partition=standard-g\n");
  }

  @Test
  void aWorkflowsJobsAreSharedOutUntilTheQueuesAreFull() throws IOException {
    Renderer polaris = Renderer.at(Sites.in(folder).find("polaris"));
    String job = ", command: [./a], account: a, gpus: 4, resources: {nodes: 4, time: 30m}}\n";
    String three =
        "kind: workflow\njobs:\n- {name: a" + job + "- {name: b" + job + "- {name: c" + job;
    Path file = Files.writeString(folder.resolve("flow.yaml"), three);

    assertThat(polaris.render(file, Target.PBS).main().text().lines())
        .filteredOn(line -> line.startsWith("#PBS -q"))
        .containsExactly("#PBS -q debug-scaling", "#PBS -q capacity", "#PBS -q capacity");
    assertThat(polaris.check(Files.writeString(file, three + "- {name: d" + job), Target.PBS))
        .anyMatch(found -> found.isError() && found.message().contains("lets a user queue"));
  }

  @ParameterizedTest
  @CsvSource({
    "frontier, apptainer",
    "lumi, singularity",
    "polaris, apptainer",
    "derecho, apptainer",
    "myriad, apptainer",
    "daint, --container-image"
  })
  void aContainerGetsTheCentresEngine(String site, String engine) throws IOException {
    String keys = "container: docker.io/library/debian:13, gpus: 1, resources: {time: 10m}";

    assertThat(render(site, keys)).contains(engine).doesNotContain("podman run");
    assertThat(check(site, keys).stream().anyMatch(one -> one.message().contains("--environment")))
        .isEqualTo(site.equals("daint"));
  }

  @Test
  void theAdviceOnMpichInAContainerEndsInAJobWithoutDoubts() throws IOException {
    String keys = "container: a.sif, resources: {nodes: 2, tasksPerNode: 2}, mpi: ";

    for (String mpi : List.of("mpich", "craympich")) {
      assertThat(check("frontier", keys + mpi))
          .anyMatch(found -> found.remedy().contains("pmi: pmi2"))
          .noneMatch(found -> found.remedy().contains("craympich"));
    }
    assertThat(check("frontier", keys + "mpich, pmi: pmi2"))
        .extracting(Diagnostic::code)
        .containsExactly("site-notice");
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
