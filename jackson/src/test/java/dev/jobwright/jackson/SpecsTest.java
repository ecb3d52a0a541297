package dev.jobwright.jackson;

import static dev.jobwright.jackson.Mappers.JSON;
import static dev.jobwright.jackson.Mappers.YAML;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.condor.ClassAdExpr;
import dev.jobwright.condor.CondorOptions;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.sdk.internal.format.Document;
import dev.jobwright.sdk.internal.format.Kind;
import dev.jobwright.sdk.internal.format.Parts;
import dev.jobwright.sdk.internal.yaml.Reading;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SpecsTest {
  private static final List<String> PIECES =
      List.of(
          "1.10",
          "010",
          "0x1F",
          "1_000",
          "1e3",
          ".inf",
          "+1",
          "-0",
          "1:30",
          "2026-01-01",
          "no",
          "Yes",
          "y",
          "off",
          "true",
          "null",
          "Null",
          "~",
          "<<",
          "*a",
          "&a",
          "!x",
          "#",
          " #",
          ": ",
          ":",
          "- ",
          "?",
          "[",
          "{",
          "|",
          ">",
          "%",
          "@",
          "`",
          "'",
          "\"",
          "\\",
          "/",
          "$",
          "${HOME}",
          "$${",
          "${params.x}",
          "---",
          "...",
          " ",
          "\t",
          "\n",
          "\r",
          "\u0001",
          "\u007f",
          "\u0085",
          "\u00a0",
          "\u2028",
          "\ufeff",
          "é",
          "😀",
          "a",
          "word ".repeat(30));

  private static final Map<String, String> PARTS =
      Map.ofEntries(
          Map.entry("Word", "'${HOME}/$${x}'"),
          Map.entry("Memory", "1536M"),
          Map.entry("TimeLimit", "1d12h"),
          Map.entry("Resources", "{nodes: 2-4, memory: 2G, gpus: {count: 2, minCapability: 7.5}}"),
          Map.entry("Secret", "{env: TOKEN}"),
          Map.entry("GpuRequest", "2"),
          Map.entry("ArraySpec", "0-99%10"),
          Map.entry("OutputFile", "{path: a, to: b/}"),
          Map.entry("Checkpoint", "{signal: USR2, before: 5m, continueOn: 85}"),
          Map.entry("ContainerSpec", "{image: 'docker.io/library/debian:12', mounts: /data}"),
          Map.entry("Mount", "/data:/in:ro"),
          Map.entry("SlurmOptions", "{options: {nice: 10, requeue: null}}"),
          Map.entry("CondorOptions", "{attributes: {A: 1, B: '1', C: 1.10, D: TRUE, E: 2.5}}"),
          Map.entry("Setup", "{module: gcc/13.10}"),
          Map.entry("Step", "{command: [sleep, 010], threads: 4}"),
          Map.entry("Launcher", "mpirun"),
          Map.entry("Torchrun", "{workersPerNode: 2}"),
          Map.entry("Threads", "auto"),
          Map.entry("Binding", "{cpu: cores, gpu: closest}"),
          Map.entry("Mpi", "{implementation: openmpi, version: 4.10}"),
          Map.entry("MpiTranslation", "{from: mpich, to: openmpi}"),
          Map.entry("Debugger", "gdb"),
          Map.entry("SlurmStep", "{components: [0]}"),
          Map.entry("NodeGroup", "{name: big, cpus: 64, memory: 512G}"),
          Map.entry("SiteQueue", "{name: short, maxTime: 1h}"),
          Map.entry("SiteRule", "{when: {nodes: 1-91}, maxTime: 2h, mpiOptions: {srun: --label}}"),
          Map.entry("JobCondition", "{qos: debug, gpus: 0}"),
          Map.entry("CountRange", "92+"),
          Map.entry("GridEngineOptions", "{project: myteam}"),
          Map.entry("GridEngineSite", "{accountIsProject: true}"),
          Map.entry("GpuCatalog", "[{name: x1, vendor: amd}]"),
          Map.entry("SlurmSite", "{}"),
          Map.entry("CondorSite", "{}"),
          Map.entry("PbsOptions", "{resources: {a: 1.10}, options: {h: true}, rerunnable: false}"),
          Map.entry("PbsSite", "{accountOption: project, wholeNodes: true}"),
          Map.entry("MpiSite", "{}"),
          Map.entry("ContainerSite", "{engine: podman}"),
          Map.entry("ForgeSite", "{}"));

  static Stream<Path> examples() throws IOException {
    try (Stream<Path> files = Files.walk(Project.root().resolve("examples"))) {
      return files.filter(file -> file.toString().endsWith(".yaml")).sorted().toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void anExampleIsReadBackEqualAndWrittenAsAFile(Path file) throws IOException {
    String text = Files.readString(file);
    Document document = parse(Optional.of(file), text);
    Class<?> type = document.kind().format().type();
    Object value = document.valueAs(type);

    Mappers.assertReadBack(value, type);
    for (var mapper : Mappers.ALL) {
      assertThat(parse(Optional.empty(), mapper.writeValueAsString(value)).valueAs(Object.class))
          .isEqualTo(value);
    }
    if (!text.matches("(?s).*(from: \\S+\\.[ct]sv|\\$\\{params|<<:| \\*\\w).*")) {
      String named = text.matches("(?sm).*^name:.*") ? text : text + "\nname: example\n";
      assertThat(YAML.readValue(named, type)).isEqualTo(value);
    }
  }

  private static Document parse(Optional<Path> file, String text) {
    return Document.parse(
        Reading.of(
            "example.yaml",
            file,
            name ->
                Optional.of("1")
                    .filter(one -> name.contains("params.") && !text.contains(name + ":-"))),
        text,
        Kind.JOB);
  }

  static List<Class<?>> parts() {
    return Parts.ALL.stream().<Class<?>>map(Parts.Part::type).toList();
  }

  @ParameterizedTest
  @MethodSource("parts")
  void aPartStandsAlone(Class<?> type) throws IOException {
    Object part = YAML.readValue(PARTS.get(type.getSimpleName()), type);

    assertThat(part).isInstanceOf(type);
    Mappers.assertReadBack(part, type);
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(PIECES).list().ofMaxSize(4).map(pieces -> String.join("", pieces));
  }

  @Property(seed = "7", tries = 400)
  void textStaysText(@ForAll("texts") String text) throws IOException {
    JobSpec job =
        JobSpec.builder("a")
            .env("A", text)
            .rows(List.of(Map.of("no", text)))
            .step(Step.of("echo", text))
            .step(Step.builder("true").shell("x" + text).build())
            .build();

    Mappers.assertReadBack(job, JobSpec.class);
    // The parser of job files lacks the escape that Jackson's YAML has for a line separator.
    for (var mapper : text.contains("\u2028") ? List.of(JSON) : Mappers.ALL) {
      assertThat(SpecFiles.create().parseJob("a", mapper.writeValueAsString(job))).isEqualTo(job);
    }
  }

  @Test
  void unquotedTextIsReadAsAJobFileReadsIt() throws IOException {
    String yaml =
        """
        name: 007
        account:
        env: {EMPTY: , NOTHING: null}
        condor: {attributes: {A: 0755, B: no, C: 1.10, D: "5", E: !!str true}}
        command: [echo, 1.10, 010, no, 1:30, null, ~, 0x1F, 1_000, 1e3, .5, True, 2026-01-01]
        """;
    JobSpec expected = SpecFiles.create().parseJob("a", yaml);

    assertThat(expected.steps().get(0).command())
        .hasToString(
            "[echo, 1.10, 010, no, 1:30, null, ~, 0x1F, 1_000, 1e3, .5, True, 2026-01-01]");
    assertThat(YAML.readValue(yaml, JobSpec.class)).isEqualTo(expected);
    assertThat(Mappers.FEW_QUOTES.readValue(yaml, JobSpec.class)).isEqualTo(expected);
    assertThat(JSON.readValue("{\"command\": [\"echo\", 1.10, 1E3, true]}", Step.class))
        .isEqualTo(Step.of("echo", "1.10", "1E3", "true"));
  }

  @Test
  void theFormIsTheFilesWhateverTheMappersSettings() throws IOException {
    JobSpec job =
        JobSpec.builder("fit")
            .resources(Resources.builder().cpusPerTask(4).gpus(GpuRequest.perNode(2)).build())
            .env("Z", "")
            .env("A", "010")
            .with(CondorOptions.builder().attribute("Big", ClassAdExpr.parse("TRUE")).build())
            .step(Step.of("./fit"))
            .build();

    assertThat(Mappers.OPINIONATED.writeValueAsString(job).replace('"', '\''))
        .isEqualTo(
            "{'name':'fit','resources':{'cpusPerTask':4},'gpus':2,'env':{'Z':'','A':'010'},"
                + "'condor':{'attributes':{'Big':{'expression':'TRUE'}}},'command':['./fit']}");
  }

  @Test
  void renderingGivesTheReadersWarningsWithTheirLines(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a.yaml"), "name: a\ncommand: [ls, $HOME]\n");

    List<Diagnostic> warnings =
        Renderer.create()
            .render(YAML.readValue(file.toFile(), JobSpec.class), Target.SHELL)
            .warnings();

    assertThat(warnings.toString()).contains(file + ":2", "$HOME stays text");
  }

  @Test
  void aKeyThatTurnsASitesDefaultOffIsKept() throws IOException {
    Site site = YAML.readValue("defaults: {retries: 3, account: team, qos: low}", Site.class);
    JobSpec job = YAML.readValue("{command: ls, retries: 0, account: null}", JobSpec.class);

    for (var mapper : Mappers.ALL) {
      JobSpec stored = mapper.treeToValue(mapper.valueToTree(job), JobSpec.class);

      assertThat(site.applyDefaults(stored))
          .extracting(JobSpec::retries, JobSpec::account, JobSpec::qos)
          .containsExactly(0, Optional.empty(), Optional.of("low"));
    }
  }

  @Test
  void aSpecWithoutANameIsNamedAfterItsKind() throws IOException {
    assertThat(YAML.readValue("command: ls", JobSpec.class).name()).isEqualTo("job");
  }

  @Test
  void aTableOfAHundredThousandRowsIsReadBack() throws IOException {
    JobSpec job =
        JobSpec.builder("big")
            .rows(IntStream.range(0, 100_000).mapToObj(i -> Map.of("a", "0" + i, "b", "")).toList())
            .step(Step.of("true"))
            .build();

    assertThat(JSON.readValue(JSON.writeValueAsBytes(job), JobSpec.class).equals(job)).isTrue();
  }
}
