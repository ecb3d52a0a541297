package dev.jobwright.gridengine;

import static dev.jobwright.gridengine.Samples.BED;
import static dev.jobwright.gridengine.Samples.NAMES;
import static dev.jobwright.gridengine.Samples.findings;
import static dev.jobwright.gridengine.Samples.job;
import static dev.jobwright.gridengine.Samples.request;
import static dev.jobwright.gridengine.Samples.site;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.Step;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.gridengine.ResourceName.Per;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a job's resources become slots and the site's own resources. */
class ResourcesTest {
  @ParameterizedTest
  @CsvSource({
    // nodes, tasks, tasksPerNode, cpusPerTask
    ",,,4, smp 4",
    "1,6,,2, smp 12",
    ",24,,, mpi 24",
    ",4,,2, smp 8",
    "2,,2,, mpi-2 4",
    "2,,,4, mpi-4 8",
    ",4,2,2, mpi-4 8",
    "2,3,,, mpi-2 4"
  })
  void theEnvironmentGivesTheShape(
      Integer nodes, Integer tasks, Integer perNode, Integer cpus, String expected) {
    JobSpec.Builder job = job();
    job = nodes == null ? job : job.nodes(nodes);
    job = tasks == null ? job : job.tasks(tasks);
    job = perNode == null ? job : job.tasksPerNode(perNode);
    job = cpus == null ? job : job.cpusPerTask(cpus);
    assertThat(request(BED, job)).containsExactly("-pe " + expected);
    assertThat(findings(BED, job)).isEmpty();
  }

  @Test
  void aShapeThatNoRulePromisesDrawsAWarning() {
    JobSpec.Builder job = job().nodes(2).tasksPerNode(3);
    assertThat(request(BED, job)).containsExactly("-pe mpi-rr 6");
    assertThat(findings(BED, job)).containsExactly("warning resources not-enforced");
  }

  @Test
  void aShapeThatNoEnvironmentCanGiveIsRefused() {
    ParallelEnvironment smp = ParallelEnvironment.of("smp", "pe_slots");
    List<String> refused = List.of("error resources site-limit");
    assertThat(findings(only(smp), job().nodes(2))).isEqualTo(refused);
    assertThat(findings(only(smp.withMaxSlots(4)), job().cpusPerTask(8))).isEqualTo(refused);
    assertThat(findings(only(smp.withQueues(List.of("a"))), job().cpusPerTask(2).queue("b")))
        .isEqualTo(refused);
    assertThat(findings(only(ParallelEnvironment.of("mpi", "fill_up")), job().cpusPerTask(2)))
        .isEqualTo(refused);
  }

  @Test
  void aNamedEnvironmentIsUsedAndChecked() {
    assertThat(request(BED, in("mpi-2").tasks(4))).containsExactly("-pe mpi-2 4");
    assertThat(request(BED, in("mpi*").tasks(4))).containsExactly("-pe mpi* 4");
    assertThat(findings(BED, in("mpi-4").tasks(6)))
        .containsExactly("error gridengine.parallelEnvironment site-limit");
    assertThat(findings(BED, in("orte").tasks(6)))
        .containsExactly("error gridengine.parallelEnvironment site-limit");
  }

  @Test
  void aRangeOfNodesAsksForTheFewestThatHoldTheTasks() {
    assertThat(request(BED, job().nodes(1, 2).tasks(8).tasksPerNode(4)))
        .containsExactly("-pe mpi-4 8");
  }

  @ParameterizedTest
  @CsvSource({
    "SLOT, NODE, 6G, 1536M",
    "SLOT, NODE, 1001M, 251M",
    "SLOT, CPU, 1.5G, 1536M",
    "SLOT, GPU, 4G, 2G",
    "JOB, CPU, 1G, 4G",
    "NODE, NODE, 6G, 6G"
  })
  void memoryIsCountedAsTheSiteCountsIt(
      Per per, MemoryRequest.Scope scope, String size, String expected) {
    Memory amount = Memory.parse(size);
    MemoryRequest memory =
        switch (scope) {
          case NODE -> MemoryRequest.perNode(amount);
          case CPU -> MemoryRequest.perCpu(amount);
          case GPU -> MemoryRequest.perGpu(amount);
        };
    Site site = site(NAMES.toBuilder().memory(ResourceName.of("mem", per)).build());
    assertThat(request(site, job().cpusPerTask(4).gpus(GpuRequest.perNode(2)).memory(memory)))
        .contains("-l mem=" + expected);
  }

  @Test
  void memoryForEachNodeFixesTheNodes() {
    JobSpec.Builder job = job().tasks(4).memory(Memory.parse("8G"));
    assertThat(request(BED, job)).containsExactly("-pe smp 4", "-l mem_free=2G");
    assertThat(findings(BED, job)).isEmpty();
    assertThat(request(BED, job.nodes(2))).containsExactly("-pe mpi-2 4", "-l mem_free=4G");
  }

  @Test
  void gpusAreCountedAsTheSiteCountsThem() {
    JobSpec.Builder job = job().nodes(2).tasksPerNode(2).gpus(GpuRequest.perJob(4));
    assertThat(request(gpus(Per.NODE), job)).contains("-l gpu=2");
    assertThat(request(gpus(Per.SLOT), job)).contains("-l gpu=1");
    assertThat(findings(gpus(Per.JOB), job)).containsExactly("warning gpus not-enforced");
    assertThat(findings(gpus(Per.SLOT), job().cpusPerTask(4).gpus(GpuRequest.perNode(1))))
        .containsExactly("error gpus conflict");
  }

  @Test
  void aModelOrVendorSelectsItsNodes() {
    GpuRequest one = GpuRequest.perNode(1);
    assertThat(request(BED, job().gpus(one))).containsExactly("-l gpu=1");
    assertThat(request(BED, job().gpus(one.withModel("V100")))).contains("-l gpu_type=v100");
    assertThat(request(BED, job().gpus(one.withVendor(GpuRequest.Vendor.AMD))))
        .contains("-l gpu_type=mi325x");
    assertThat(findings(BED, job().gpus(one.withModel("v100").withCount(4))))
        .singleElement()
        .asString()
        .endsWith("site-limit");
    Site unselectable = site(GridEngineSite.builder().gpus(NAMES.gpus().orElseThrow()).build());
    assertThat(findings(unselectable, job().gpus(one.withModel("v100"))))
        .containsExactly("warning gpus.model not-enforced");
  }

  @Test
  void withoutASiteEachGuessDrawsAWarning() {
    JobSpec.Builder job =
        job()
            .cpusPerTask(2)
            .memory(Memory.parse("2G"))
            .disk(Memory.parse("1G"))
            .gpus(GpuRequest.perNode(1))
            .exclusive(true);
    assertThat(request(Site.unknown(), job))
        .containsExactly("-pe smp 2", "-l mem_free=1G", "-l gpu=1", "-l exclusive=true");
    assertThat(findings(Site.unknown(), job))
        .containsExactly(
            "warning resources site-choice",
            "warning resources.memory site-choice",
            "warning resources.disk not-enforced",
            "warning gpus site-choice",
            "warning resources.exclusive site-choice");
  }

  @Test
  void timeHasHoursAndNoDays() {
    assertThat(request(BED, job().timeLimit(TimeLimit.parse("2d90s"))))
        .containsExactly("-l h_rt=48:01:30");
    assertThat(request(BED, job().timeLimit(TimeLimit.unlimited())))
        .containsExactly("-l h_rt=INFINITY");
  }

  @Test
  void theSitesQueuesProjectsAndArrayLimitAreChecked() {
    GridEngineSite names =
        NAMES.toBuilder()
            .accountIsProject(true)
            .projects(List.of("ours"))
            .maxArrayTasks(10)
            .build();
    Site site =
        site(names).toBuilder()
            .queue(SiteQueue.builder("short.q").maxTime(Duration.ofMinutes(30)).build())
            .queue(SiteQueue.builder("all.q").build())
            .build();
    JobSpec.Builder day = job().timeLimit(Duration.ofDays(1));
    assertThat(findings(site, day)).isEmpty();
    assertThat(findings(site, day.queue("short.q@nv1")))
        .containsExactly("error resources.time site-limit");
    assertThat(findings(site, job().queue("long.q"))).containsExactly("error queue site-limit");
    assertThat(request(site, job().account("ours"))).containsExactly("-P ours");
    assertThat(findings(site, job().account("our"))).containsExactly("error account site-limit");
    assertThat(request(site, job().array(ArraySpec.range(1500, 1509)))).contains("-t 1500-1509");
    assertThat(request(site, job().array(ArraySpec.range(0, 10))))
        .containsExactly("-t 1-10", "-t 10-10");
  }

  @Test
  void aNamedHostAndTheSitesResourcesGivenNativelyAreChecked() {
    Site site =
        BED.toBuilder().queue(SiteQueue.builder("all.q").nodes("amd", "nv").build()).build();
    GpuRequest four = GpuRequest.perNode(4);
    assertThat(findings(site, job().gpus(four).queue("all.q@nv")))
        .containsExactly("error gpus site-limit");
    assertThat(findings(site, job().gpus(four).queue("all.q@nv", "all.q@amd"))).isEmpty();
    assertThat(findings(site, job().gpus(four).queue("all.q@other"))).isEmpty();
    GridEngineOptions memory = GridEngineOptions.builder().resource("mem_free", "16G").build();
    assertThat(findings(site, job().with(memory).cpusPerTask(2))).isEmpty();
    assertThat(findings(site, job().with(memory).cpusPerTask(3)))
        .containsExactly("error gridengine.resources.mem_free site-limit");
    assertThat(
            findings(site, job().with(GridEngineOptions.builder().option("-l gpu=3,h=nv").build())))
        .containsExactly("error gridengine.options[0] site-limit");
  }

  @Test
  void remediesSuitGridEngine() {
    assertThat(GridEngine.at(BED).check(in("mpi-rr").cpusPerTask(4).build()).toString())
        .contains("to smp");
    JobSpec unused = JobSpec.builder("job").tasks(2).step(Step.of("true")).build();
    assertThat(GridEngine.at(BED).check(unused).toString())
        .contains("several tasks")
        .doesNotContain("srun");
  }

  private static Site only(ParallelEnvironment environment) {
    return site(GridEngineSite.builder().parallelEnvironment(environment).build());
  }

  private static Site gpus(Per per) {
    return site(NAMES.toBuilder().gpus(ResourceName.of("gpu", per)).build());
  }

  private static JobSpec.Builder in(String environment) {
    return job().with(GridEngineOptions.builder().parallelEnvironment(environment).build());
  }
}
