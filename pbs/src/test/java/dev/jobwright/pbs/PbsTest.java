package dev.jobwright.pbs;

import static dev.jobwright.pbs.RenderedJobs.BED;
import static dev.jobwright.pbs.RenderedJobs.directives;
import static dev.jobwright.pbs.RenderedJobs.findings;
import static dev.jobwright.pbs.RenderedJobs.job;
import static dev.jobwright.pbs.RenderedJobs.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Checkpoint;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Script;
import dev.jobwright.core.Secret;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.Word;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class PbsTest {
  private static final Site ANY = Site.unknown();
  private static final Memory GIGABYTE = Memory.ofGibibytes(1);

  @Test
  void directivesComeFirstAndTheStepsLast() {
    JobSpec.Builder job =
        job("./solve")
            .name("my run/1")
            .queue("short")
            .account("Ada's lab")
            .cpusPerTask(4)
            .memory(Memory.ofGibibytes(1.5))
            .timeLimit(Duration.ofHours(36).plusSeconds(5))
            .inheritEnv(true);

    assertThat(Pbs.create().render(job.build()).main().name()).isEqualTo("my_run_1.pbs");
    assertThat(script(ANY, job))
        .startsWith(
            """
            #!/bin/bash
            #PBS -N my_run_1
            #PBS -q short
            #PBS -A "Ada's lab"
            #PBS -l select=1:ncpus=4:mem=1536mb
            #PBS -l walltime=36:00:05
            #PBS -V
            #PBS -S /bin/bash
            #PBS -W umask=022
            #PBS -R e
            #PBS -j eo

            """)
        .containsSubsequence("cd \"${PBS_O_WORKDIR?}\" || exit", "exec >>", "./solve");
  }

  @Test
  void aChunkIsANodeWhereverTheNodesAreCounted() {
    assertThat(request(ANY, job())).isEmpty();
    assertThat(request(ANY, job().nodes(2).tasksPerNode(32).cpusPerTask(4)))
        .isEqualTo("select=2:ncpus=128:mpiprocs=32:ompthreads=4 place=scatter");
    assertThat(request(ANY, job().nodes(3).tasks(7).memory(MemoryRequest.perCpu(GIGABYTE))))
        .isEqualTo(
            "select=1:ncpus=3:mpiprocs=3:ompthreads=1:mem=3gb+2:ncpus=2:mpiprocs=2:ompthreads=1:mem=2gb"
                + " place=scatter");
    assertThat(request(ANY, job().nodes(2).exclusive(true)))
        .isEqualTo("select=2:ncpus=1:mpiprocs=1 place=scatter:exclhost");
    assertThat(request(ANY, job().nodes(1, 8).tasks(6).tasksPerNode(2)))
        .startsWith("select=3:ncpus=2:");
  }

  @Test
  void tasksWithoutNodesAreFreeChunksOrFillTheSitesNodes() {
    assertThat(request(ANY, job().tasks(20).cpusPerTask(2)))
        .isEqualTo("select=20:ncpus=2:mpiprocs=1");
    assertThat(request(BED, job().tasks(20)))
        .isEqualTo("select=2:ncpus=10:mpiprocs=10:ompthreads=1 place=scatter");
    assertThat(request(ANY, job().tasks(4).memory(GIGABYTE)))
        .isEqualTo("select=1:ncpus=4:mpiprocs=4:ompthreads=1:mem=1gb");
    assertThat(findings(ANY, job().tasks(4).memory(GIGABYTE)))
        .containsExactly("warning resources.nodes ambiguous-value");
    assertThat(findings(BED, job().tasks(4).memory(GIGABYTE))).isEmpty();
  }

  @Test
  void gpusAreCountedInEachChunk() {
    assertThat(request(ANY, job().nodes(2).gpus(GpuRequest.perJob(8)))).contains(":ngpus=4 ");
    assertThat(
            request(
                ANY,
                job()
                    .tasksPerNode(3)
                    .gpus(GpuRequest.perTask(2))
                    .memory(MemoryRequest.perGpu(GIGABYTE))))
        .endsWith(":mem=6gb:ngpus=6");
    assertThat(findings(ANY, job().nodes(2).gpus(GpuRequest.perJob(3))))
        .containsExactly("error gpus conflict");
  }

  @Test
  void aGpuTypeIsAskedForOnlyWhereItIsNeeded() {
    GpuRequest one = GpuRequest.perNode(1);
    assertThat(request(BED, job().gpus(one))).isEqualTo("select=1:ncpus=1:ngpus=1");
    assertThat(request(BED, job().gpus(one.withModel("V100")))).endsWith(":gpu_type=v100");
    assertThat(request(BED, job().gpus(one.withVendor(GpuRequest.Vendor.AMD))))
        .endsWith(":gpu_type=mi325x");
    assertThat(findings(BED, job().gpus(one.withModel("v100")))).isEmpty();
    assertThat(findings(ANY, job().gpus(one))).isEmpty();
    assertThat(findings(ANY, job().gpus(one.withModel("v100"))))
        .containsExactly("warning gpus.model not-enforced");
    assertThat(
            findings(
                BED.toBuilder().without(PbsSite.class).build(),
                job().gpus(one.withVendor(GpuRequest.Vendor.AMD))))
        .containsExactly("warning gpus not-enforced");
  }

  @Test
  void whatCouldNeverRunAtTheSiteIsRefused() {
    assertThat(findings(BED, job().cpusPerTask(17)))
        .containsExactly("error resources.cpusPerTask site-limit");
    assertThat(findings(BED, job().nodes(3))).containsExactly("error resources.nodes site-limit");
    assertThat(findings(BED, job().queue("long"))).containsExactly("error queue site-limit");
    assertThat(findings(BED, job().queue("short").timeLimit(Duration.ofHours(1))))
        .containsExactly("error resources.time site-limit");
    assertThat(findings(BED, job().queue("R123"))).isEmpty();
    assertThat(directives(BED, job().queue("short", "workq").timeLimit(Duration.ofHours(1))))
        .contains("-q workq");
  }

  @Test
  void aSiteNamesItsResourcesAndAddsItsOwn() {
    PbsOptions defaults =
        PbsOptions.builder()
            .resource("filesystems", "home:eagle")
            .resource("burn", "no")
            .chunkResource("system", "polaris")
            .build();
    Site site =
        Site.builder("centre")
            .defaults(
                JobSpec.builder("defaults").timeLimit(Duration.ofHours(1)).with(defaults).build())
            .with(
                PbsSite.builder()
                    .wholeNodes(true)
                    .qosResource("job_priority")
                    .diskResource("jobfs")
                    .accountOption(PbsSite.AccountOption.PROJECT)
                    .build())
            .build();
    JobSpec.Builder job =
        with(own -> own.resource("burn", "yes").resource("walltime", "5:00"))
            .nodes(4)
            .tasks(9)
            .gpus(GpuRequest.perNode(4))
            .disk(GIGABYTE)
            .account("p1")
            .qos("economy");

    assertThat(request(site, job))
        .isEqualTo(
            "select=4:jobfs=1gb:system=polaris place=scatter job_priority=economy burn=yes"
                + " walltime=5:00 filesystems=home:eagle");
    assertThat(directives(site, job)).contains("-P p1");
    assertThat(findings(site, job)).isEmpty();
  }

  @Test
  void whatPbsCannotBeToldDrawsAWarning() {
    JobSpec.Builder job =
        job()
            .queue("a", "b")
            .qos("high")
            .disk(GIGABYTE)
            .memory(MemoryRequest.all())
            .timeLimit(TimeLimit.unlimited())
            .checkpoint(Checkpoint.of(Checkpoint.Signal.USR1, Duration.ofMinutes(1)));

    assertThat(findings(ANY, job))
        .containsExactlyInAnyOrder(
            "warning queue ignored",
            "warning qos ignored",
            "warning resources.disk ignored",
            "warning resources.memory not-enforced",
            "warning resources.time not-enforced",
            "warning checkpoint not-enforced");
    assertThat(request(BED, job().memory(MemoryRequest.all())))
        .isEqualTo("select=1:ncpus=1:mem=32gb place=exclhost");
  }

  @Test
  void everyArrayIsOneRangeOrAPlainJob() {
    assertThat(directives(ANY, job().array(ArraySpec.parse("2-9:3%2"))))
        .contains("-J 2-8:3%2", "-r y");
    assertThat(directives(ANY, job().array(ArraySpec.parse("1,5,70")))).contains("-J 0-2");
    assertThat(directives(ANY, job().array(ArraySpec.of(7))))
        .noneMatch(line -> line.startsWith("-J"));
    assertThat(findings(ANY, with(own -> own.rerunnable(false)).array(ArraySpec.range(0, 1))))
        .containsExactly("error pbs.rerunnable conflict");
  }

  @Test
  void nativeSettingsJoinTheTypedOnes() {
    JobSpec.Builder job =
        with(own ->
                own.resource("place", "group=tier0")
                    .chunkResource("ncpus", "128")
                    .attribute("umask", "027")
                    .option("-m", "ae")
                    .option("h", "true")
                    .rerunnable(false))
            .nodes(2)
            .tasksPerNode(64);

    assertThat(request(ANY, job))
        .isEqualTo("select=2:ncpus=128:mpiprocs=64:ompthreads=1 place=scatter:group=tier0");
    assertThat(directives(ANY, job))
        .contains("-W umask=027", "-m ae", "-h", "-r n")
        .doesNotContain("-W umask=022");
    assertThat(
            request(
                ANY,
                with(own -> own.resource("select", "1:ncpus=2+3:os=b").chunkResource("os", "a"))))
        .isEqualTo("select=1:ncpus=2:os=a+3:os=b");
  }

  @Test
  void nativeSettingsThatContradictOrCannotWorkAreRefused() {
    assertThat(findings(ANY, with(own -> own.resource("select", "2")).nodes(2)))
        .containsExactly("error pbs.resources.select conflict");
    assertThat(findings(ANY, with(own -> own.resource("mem", "1gb")).cpusPerTask(2)))
        .containsExactly("error pbs.resources.mem conflict");
    assertThat(findings(ANY, with(own -> own.chunkResource("ncpus", "1")).cpusPerTask(2)))
        .containsExactly("error pbs.chunkResources.ncpus conflict");
    assertThat(findings(ANY, with(own -> own.option("q", "b")).queue("a")))
        .containsExactly("error pbs.options.q conflict");
    assertThat(findings(ANY, with(own -> own.resource("place", "pack")).nodes(2)))
        .containsExactly("warning pbs.resources.place not-enforced");
    assertThat(
            findings(
                ANY,
                with(
                    own ->
                        own.option("o", "x")
                            .option("Y", "1")
                            .option("h", "u")
                            .resource("a", "b&c")
                            .option("M", "a\nb"))))
        .containsExactlyInAnyOrder(
            "error pbs.options.o unsupported",
            "error pbs.options.Y unknown-option",
            "error pbs.options.h invalid-value",
            "error pbs.resources.a cannot-encode",
            "error pbs.options.M cannot-encode");
    assertThatThrownBy(() -> PbsOptions.builder().resource("a=b", "c"))
        .isInstanceOf(RefusedException.class);
  }

  @Test
  void torqueIsRefusedByName() {
    assertThat(
            Pbs.create()
                .check(with(own -> own.resource("nodes", "2:ppn=4").option("t", "1-3")).build()))
        .hasSize(2)
        .allMatch(found -> found.message().contains("Torque"));
    assertThatThrownBy(() -> script(Site.builder("old").scheduler("Torque").build(), job()))
        .hasMessageContaining("Torque is not supported");
  }

  @Test
  void whatWouldBeExposedOrMisreadIsRefused() {
    assertThat(findings(ANY, job().secret("TOKEN", Secret.fromEnv("MY_TOKEN"))))
        .containsExactly("error secrets.TOKEN unsupported");
    assertThat(findings(ANY, job().stdout(Word.parse("${RUN}/log"))))
        .containsExactly("error stdout run-time-value");
    assertThat(findings(ANY, job("a\r\nb").setup(Setup.shell("c\r\nd"))))
        .containsExactly("error setup[0] cannot-encode", "error steps[0].shell cannot-encode");
    assertThat(
            findings(ANY, JobSpec.builder("own").script(Script.of("/bin/sh", "#PBS -q a\ntrue\n"))))
        .containsExactly("error script.body conflict");
  }

  @Test
  void aTemplateThatDropsOrOverrulesADirectiveDrawsAWarning() {
    String template =
        """
        #!${interpreter}
        #PBS -l walltime=1:00 -M ${params.who} -P "for ${params.who}"
        <#list directives as directive><#if directive.name != "q">
        #PBS ${directive.text}
        </#if></#list>
        ${prologue}
        <#list steps as step>
        ${step.code}
        </#list>
        """;
    Pbs pbs =
        Pbs.create()
            .withTemplates(
                Templates.standard()
                    .with(Templates.Output.PBS, template)
                    .withParameter("who", "a \"b\""));
    JobSpec job = job().queue("short").timeLimit(Duration.ofHours(1)).build();

    assertThat(pbs.render(job).main().text())
        .contains("-M \"a \"\\\"\"b\"\\\"\"\" -P \"for a \"\\\"\"b\"\\\"\"\"\n");
    assertThat(pbs.check(job))
        .extracting(Diagnostic::message)
        .satisfiesExactly(
            message -> assertThat(message).contains("-q short"),
            message -> assertThat(message).contains("walltime=01:00:00"));
  }

  @Test
  void nativeChunkResourcesMustFitANode() {
    Site site =
        Site.builder("centre").nodeGroup(NodeGroup.builder("n1").memory(GIGABYTE).build()).build();
    JobSpec fits = with(own -> own.chunkResource("mem", "1gb")).build();
    JobSpec large =
        with(own -> own.chunkResource("mem", "2gb").chunkResource("ngpus", "1")).build();

    assertThat(Pbs.at(site).check(fits)).isEmpty();
    assertThat(Pbs.at(site).check(large))
        .extracting(Diagnostic::field)
        .containsExactly("pbs.chunkResources.mem", "pbs.chunkResources.ngpus");
  }

  private static JobSpec.Builder with(UnaryOperator<PbsOptions.Builder> options) {
    return job().with(options.apply(PbsOptions.builder()).build());
  }

  private static String request(Site site, JobSpec.Builder job) {
    List<String> resources =
        directives(site, job).stream()
            .filter(line -> line.startsWith("-l "))
            .map(line -> line.substring(3))
            .toList();
    return String.join(" ", resources);
  }
}
