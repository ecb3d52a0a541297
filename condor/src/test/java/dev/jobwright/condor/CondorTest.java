package dev.jobwright.condor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.GpuRequest.Vendor;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Script;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.testsupport.Processes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CondorTest {
  private static final GpuRequest ONE = GpuRequest.perNode(1);

  private static JobSpec.Builder job() {
    return JobSpec.builder("j").step(Step.of("./run"));
  }

  private static JobSpec.Builder withCommand(String name, String value) {
    return job().with(CondorOptions.builder().command(name, value).build());
  }

  private static List<String> lines(JobSpec.Builder job) {
    return Condor.create().batch(job.build()).main().text().lines().toList();
  }

  @Test
  void aPlainJobIsOneShortFile() {
    Artifacts files =
        Condor.create()
            .batch(
                JobSpec.builder("hello")
                    .memory(Memory.ofGibibytes(1.5))
                    .env("A", "1")
                    .env("B", "it's")
                    .step(Step.of("/bin/echo", "a b", "\"c\"", "", "$(x)"))
                    .build());

    assertThat(files.files()).extracting(Artifact::name).containsExactly("hello.sub");
    assertThat(files.warnings()).isEmpty();
    assertThat(files.main().text())
        .isEqualTo(
            """
            batch_name = hello
            executable = /bin/echo
            transfer_executable = false
            arguments = "'a b' ""c"" '' $(DOLLAR)(x)"
            environment = "A=1 B='it''s'"
            getenv = HOME

            output = hello-$(Cluster).out
            error = hello-$(Cluster).out
            log = hello-$(Cluster).log

            request_memory = 1536MB

            queue
            """);
  }

  @Test
  void withoutDefaultsNothingIsAdded() {
    assertThat(
            lines(
                job()
                    .inputFile("a/b/")
                    .timeLimit(Duration.ofMinutes(1))
                    .with(CondorOptions.builder().defaults(false).build())))
        .filteredOn(line -> !line.isEmpty())
        .containsExactly(
            "executable = run",
            "transfer_input_files = a/b/",
            "allowed_execute_duration = 60",
            "queue");
  }

  @Test
  void wrappersPassShellCheck() {
    JobSpec.Builder job =
        job()
            .setup(Setup.modules("gcc"), Setup.source("env.sh"))
            .rows(List.of(Map.of("a", "it's")))
            .step(
                Step.builder("echo")
                    .arg(Word.parse("${node.name} ${row.a} ${job.id}"))
                    .env("X", "1")
                    .build());
    ContainerSpec image = ContainerSpec.builder("/images/a").scope(ContainerSpec.Scope.JOB).build();

    Processes.assertPassesShellCheck(Condor.create().batch(job.build()).files().get(1).text());
    Processes.assertPassesShellCheck(
        Condor.create().batch(job.container(image).build()).files().get(1).text());
  }

  @Test
  void nativeCommandsReplaceDefaultsAndJoinRequirements() {
    CondorOptions options =
        CondorOptions.builder()
            .command("UserLog", "own.log")
            .command("Requirements", "a || $(b)")
            .require(ClassAdExpr.attribute("C"))
            .build();

    assertThat(lines(job().with(options)))
        .filteredOn(line -> line.matches("(?i)(user)?log.*|requirements.*"))
        .containsExactly("UserLog = own.log", "Requirements = (a || $(b)) && (C)");
  }

  @Test
  void aSiteAddsItsAttributesWhereTheJobHasNone() {
    CondorSite pool =
        CondorSite.builder()
            .attribute("UseOS", "el9")
            .attribute("Project", "site")
            .queueAttribute("JobCategory")
            .timeAttribute("MaxRuntime")
            .require(ClassAdExpr.parse("A || B"))
            .transfer(FileTransfer.ALWAYS)
            .build();
    CondorOptions own =
        CondorOptions.builder()
            .attribute("project", "own")
            .require(ClassAdExpr.attribute("C"))
            .build();

    Artifacts files =
        Condor.at(Site.builder("lab").with(pool).build())
            .batch(job().queue("short").timeLimit(Duration.ofMinutes(2)).with(own).build());

    assertThat(files.warnings()).isEmpty();
    assertThat(files.main().text().lines())
        .contains("requirements = (A || B) && C", "should_transfer_files = YES")
        .filteredOn(line -> line.startsWith("+"))
        .endsWith(
            "+JobCategory = \"short\"",
            "+project = \"own\"",
            "+UseOS = \"el9\"",
            "+MaxRuntime = 120");
  }

  @Test
  void templateBlocksReachTheirOwnFile() {
    Templates directives =
        Templates.standard().with(Templates.Block.DIRECTIVES, "${content}priority = 1\n");
    Artifacts plain = Condor.create().withTemplates(directives).batch(job().build());
    Artifacts wrapped =
        Condor.create()
            .withTemplates(directives.with(Templates.Block.STEPS, "date\n${content}"))
            .batch(job().build());

    assertThat(plain.files()).hasSize(1);
    assertThat(plain.main().text()).endsWith("priority = 1\n\nqueue\n");
    assertThat(wrapped.files().get(1).text())
        .contains("\ndate\n./run\n")
        .doesNotContain("priority");
  }

  @Test
  void onlyTheVariablesThatAJobReadsArePassedOn() {
    JobSpec.Builder job =
        job()
            .env("OWN", "1")
            .env("PATH", Word.parse("${HOME}/bin:${PATH}"))
            .step(Step.builder("echo").arg(Word.parse("${OWN} ${CUDA_VISIBLE_DEVICES}")).build())
            .step(Step.shell("echo $DATA $PWD $local"));

    assertThat(lines(job)).contains("getenv = DATA, HOME, PATH");
    assertThat(lines(job.inheritEnv(true))).contains("getenv = true");
  }

  @Test
  void spackIsToldWhatThereIsToUnload() {
    assertThat(lines(job().setup(Setup.spackUnload())))
        .contains("getenv = HOME, PATH, SPACK_LOADED_HASHES, SPACK_ROOT");
  }

  static Stream<Arguments> findings() {
    Script script = Script.of("/bin/sh", "true\n");
    ContainerSpec mounting = ContainerSpec.builder("/images/a").mount("/a", "/b").build();
    OutputFile moved = OutputFile.of(Word.text("a")).withDestination(Word.text("b"));
    return Stream.of(
        Arguments.of("WARNING not-enforced qos", job().qos("short")),
        Arguments.of("ERROR unsupported resources.nodes", job().nodes(2)),
        Arguments.of("ERROR unsupported resources.tasksPerNode", job().tasks(4).tasksPerNode(2)),
        Arguments.of("ERROR unsupported resources.memory", job().memory(MemoryRequest.all())),
        Arguments.of(
            "ERROR unsupported steps[1].launcher",
            job().step(Step.builder("a").launcher(Launcher.SRUN).build())),
        Arguments.of("WARNING not-enforced queue", job().queue("gpu")),
        Arguments.of("WARNING not-enforced resources.exclusive", job().exclusive(true)),
        Arguments.of(
            "ERROR conflict gpus.vendor",
            job().gpus(ONE.withModel("mi50").withVendor(Vendor.NVIDIA))),
        Arguments.of(
            "ERROR conflict gpus.minCapability",
            job().gpus(ONE.withModel("mi50").withMinCapability(7))),
        Arguments.of("ERROR missing-value steps", JobSpec.builder("j")),
        Arguments.of("WARNING missing-value setup[0]", job().setup(Setup.source("a\nb"))),
        Arguments.of("WARNING missing-value setup[0]", job().setup(Setup.source("../env.sh"))),
        Arguments.of(
            "WARNING missing-value steps[0].command[0]",
            JobSpec.builder("j").setup(Setup.modules("gcc")).step(Step.of("./a,b"))),
        Arguments.of("ERROR run-time-value stdout", job().stdout(Word.parse("${HOME}/a"))),
        Arguments.of("ERROR unknown-reference files.in[0]", job().inputFile(Word.row("a"))),
        Arguments.of(
            "ERROR unknown-reference stdout",
            job().array(ArraySpec.parse("2-3")).retries(1).inputFile("in").stdout(Word.row("a"))),
        Arguments.of("ERROR cannot-encode stdout", job().stdout("a\nqueue 99")),
        Arguments.of("ERROR cannot-encode workdir", job().workdir("ends\\")),
        Arguments.of("ERROR cannot-encode account", job().account("a b")),
        Arguments.of("ERROR cannot-encode steps[1].command[1]", job().step(Step.of("a", "\0"))),
        Arguments.of("ERROR cannot-encode files.in[0]", job().inputFile("a,b")),
        Arguments.of(
            "ERROR cannot-encode files.in[0]",
            job().rows(List.of(Map.of("f", "a,b"))).inputFile(Word.row("f"))),
        Arguments.of(
            "ERROR cannot-encode files.out[0]",
            job().outputFile(moved.withDestination(Word.text("x=y")))),
        Arguments.of("ERROR unsupported files.in[0]", job().inputFile("../a")),
        Arguments.of("WARNING not-enforced files.in[0]", job().inputFile("/data/a")),
        Arguments.of(
            "ERROR run-time-value workdir", job().workdir(Word.env("HOME")).inputFile("a")),
        Arguments.of(
            "ERROR conflict files.out[0]",
            withCommand("should_transfer_files", "no").outputFile(moved)),
        Arguments.of(
            "ERROR conflict condor.streamLogs",
            job().stdout("a").with(CondorOptions.builder().streamLogs(true).build())),
        Arguments.of(
            "ERROR unsupported container",
            job()
                .container(mounting)
                .with(
                    CondorOptions.builder()
                        .containerStyle(ContainerStyle.SINGULARITY_IMAGE)
                        .build())),
        Arguments.of(
            "ERROR cannot-encode env.A", JobSpec.builder("j").script(script).env("A", "a\nb")),
        Arguments.of(
            "ERROR run-time-value env.A",
            JobSpec.builder("j").script(script).env("A", Word.env("B"))),
        Arguments.of(
            "ERROR conflict condor.commands.RequestCpus",
            withCommand("RequestCpus", "2").cpusPerTask(4)),
        Arguments.of(
            "ERROR conflict condor.commands.+RequestCpus",
            withCommand("+RequestCpus", "2").cpusPerTask(4)),
        Arguments.of(
            "ERROR conflict condor.commands.environment",
            withCommand("environment", "B=2").env("A", "1")),
        Arguments.of(
            "ERROR conflict condor.commands.queue",
            withCommand("queue", "2").array(ArraySpec.of(1))),
        Arguments.of(
            "ERROR conflict condor.attributes.RequestCpus",
            job()
                .cpusPerTask(4)
                .with(CondorOptions.builder().attribute("RequestCpus", "2").build())),
        Arguments.of(
            "WARNING unknown-option condor.commands.request_gpu", withCommand("request_gpu", "1")),
        Arguments.of(
            "WARNING unknown-option condor.commands.request_memroy",
            withCommand("request_memroy", "1")),
        Arguments.of(
            "ERROR invalid-value condor.commands.universe", withCommand("universe", "plain")),
        Arguments.of("ERROR invalid-value condor.commands.rank", withCommand("rank", "a) + (b")),
        Arguments.of("ERROR invalid-value condor.commands", withCommand("if", "true")),
        Arguments.of(
            "ERROR cannot-encode condor.commands.priority", withCommand("priority", "1\\")));
  }

  @Test
  void aStepsLogThatComesBackByADetourDrawsNoWarning() {
    Step step = Step.builder("a").workdir("sub").stdout("../logs/a.txt").build();

    assertThat(Condor.create().check(JobSpec.builder("j").step(step).outputFile("logs").build()))
        .isEmpty();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("findings")
  void whatHtcondorCannotDoIsReported(String expected, JobSpec.Builder job) {
    assertThat(Condor.create().check(job.build()))
        .extracting(found -> found.severity().name() + " " + found.code() + " " + found.field())
        .contains(expected);
  }
}
