package dev.jobwright.pbs.internal.client;

import static dev.jobwright.pbs.internal.client.Replies.recorded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.pbs.PbsOptions;
import dev.jobwright.pbs.PbsScheduler;
import dev.jobwright.pbs.PbsSite;
import dev.jobwright.pbs.internal.PbsProvider;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PbsProbeTest {
  @TempDir private Path folder;
  private Replies pbs;
  private PbsScheduler client;

  @BeforeEach
  void start() {
    pbs =
        new Replies(folder)
            .says("qstat-B", recorded("server"))
            .says("qstat-Q", recorded("queues"))
            .says("pbsnodes", recorded("nodes"));
    client = PbsScheduler.create().via(pbs.host());
  }

  @Test
  void draftsTheTestBed() {
    Site site = client.probe();

    assertThat(site.name()).isEqualTo("head");
    assertThat(site.versions()).containsEntry("pbs", "23.06.06");
    assertThat(site.nodeGroups())
        .extracting(NodeGroup::name, group -> group.cpus().getAsInt(), NodeGroup::gpus)
        .containsExactly(
            tuple("amd1", 16, List.of(NodeGpus.of(8, "mi325x"))),
            tuple("nv1", 16, List.of(NodeGpus.of(2, "v100"))));
    assertThat(site.queues())
        .extracting(SiteQueue::name, SiteQueue::isDefault, SiteQueue::maxTime)
        .containsExactly(
            tuple("workq", true, Optional.empty()),
            tuple("short", false, Optional.of(Duration.ofMinutes(30))));
    assertThat(site.extension(PbsSite.class))
        .contains(PbsSite.builder().gpuModelResource("gpu_type").maxArrayTasks(10_000).build());
  }

  /** These replies are not recorded: they follow the manuals of the attributes. */
  @Test
  void followsRoutesAndJoinsTheVnodesOfAHost() {
    String vnode =
        """
        %s
             resources_available.host = %s
             resources_available.ncpus = %d
             resources_available.mem = %s
             %s

        """;
    pbs.says(
            "qstat-B",
            """
            Server: big
                resources_max.walltime = 48:00:00
                max_queued = [o:PBS_ALL=9000]
                max_queued = [u:PBS_GENERIC=100]
            """)
        .says(
            "qstat-Q",
            """
            Queue: main
                queue_type = Route
                route_destinations = small,
            \tlarge,main

            Queue: small
                resources_max.nodect = 24
                resources_min.nodect = 10
                resources_max.walltime = 03:00:00
                from_route_only = True

            Queue: large
                resources_max.nodect = 496
                resources_min.nodect = 25
                default_chunk.Qlist = wide

            Queue: gpu

            Queue: away
                queue_type = Route
                route_destinations = q@other
            """
                .replace("\n\n", "\n    enabled = True\n    started = True\n\n"))
        .says(
            "pbsnodes",
            vnode.formatted("g1", "g1", 0, "0kb", "queue = gpu")
                + vnode.formatted("g1[0]", "g1", 32, "64gb", "queue = gpu")
                + vnode.formatted("g1[1]", "g1", 32, "64gb", "queue = gpu")
                + vnode.formatted("c1", "c1", 8, "1000500kb", "resources_available.Qlist = a,wide")
                + vnode.formatted("c2", "c2", 8, "1000500kb", "resources_available.Qlist = a,wide")
                + vnode.formatted("c3", "c3", 8, "1gb", "comment = two\nlines"));

    Site site = client.probe();

    assertThat(site.required()).containsExactly(Site.Requirement.QUEUE);
    assertThat(site.maxQueuedJobs()).hasValue(100);
    assertThat(site.nodeGroups())
        .extracting(
            NodeGroup::name, group -> group.cpus().getAsInt(), group -> group.memory().get())
        .containsExactly(
            tuple("g1", 64, Memory.parse("128G")),
            tuple("c1..c2", 8, Memory.parse("977M")),
            tuple("c3", 8, Memory.parse("1G")));
    Duration twoDays = Duration.ofDays(2);
    assertThat(site.queues())
        .containsExactly(
            SiteQueue.builder("main")
                .nodes("c1..c2", "c3")
                .minNodes(10)
                .maxNodes(496)
                .maxTime(twoDays)
                .build(),
            SiteQueue.builder("small")
                .onlyByName(true)
                .nodes("c1..c2", "c3")
                .minNodes(10)
                .maxNodes(24)
                .maxTime(Duration.ofHours(3))
                .build(),
            SiteQueue.builder("large")
                .nodes("c1..c2")
                .minNodes(25)
                .maxNodes(496)
                .maxTime(twoDays)
                .build(),
            SiteQueue.builder("gpu").nodes("g1").maxTime(twoDays).build(),
            SiteQueue.builder("away").onlyByName(true).maxTime(twoDays).build());
  }

  @Test
  void aDryRunFindsWhatCouldNeverRunAndQueuesNothing() throws Exception {
    assertThat(errors(job().cpusPerTask(16))).isEmpty();
    assertThat(errors(job().cpusPerTask(17))).singleElement().asString().contains("17", "16");
    assertThat(errors(job().queue("short").timeLimit(Duration.ofHours(1)))).hasSize(1);

    pbs.fails("qselect", 187, "qselect: Unknown resource Resource_List.foo\n");
    assertThat(errors(job().with(PbsOptions.builder().resource("foo", "x").build())))
        .singleElement()
        .asString()
        .contains("Unknown resource");
    assertThat(pbs.calls("qsub")).isEmpty();
  }

  @Test
  void withoutASiteTheServerTellsHowToAskForArraysAndGpus() {
    pbs.says(
        "qstat-B", recorded("server").replace("max_array_size = 10000", "max_array_size = 10"));
    JobSpec job =
        job().array(ArraySpec.range(0, 24)).gpus(GpuRequest.perNode(1).withModel("v100")).build();

    RunPlan plan =
        new PbsProvider()
            .connect(Site.unknown(), Templates.standard(), pbs.host())
            .submitter()
            .plan(job, "run");

    assertThat(plan.steps()).hasSize(3);
    assertThat(plan.files()).anyMatch(file -> file.text().contains(":ngpus=1:gpu_type=v100"));
  }

  private static JobSpec.Builder job() {
    return JobSpec.builder("job").step(Step.of("true"));
  }

  private List<String> errors(JobSpec.Builder job) {
    return client.dryRun(job.build()).stream()
        .filter(Diagnostic::isError)
        .map(Diagnostic::message)
        .toList();
  }
}
