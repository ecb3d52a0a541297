package dev.jobwright.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Site;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the README, the pages under docs/ and the examples to what the product does. */
class ManualTest {
  private static final Pattern BLOCK =
      Pattern.compile("^```(\\w*)\\n(.*?)^```\\n", Pattern.DOTALL | Pattern.MULTILINE);

  private static final String PREAMBLE =
      """
      import static dev.jobwright.testkit.JobAssertions.assertThat;
      import static dev.jobwright.testkit.JobAssertions.assertThatDiagnostics;
      import static org.assertj.core.api.Assertions.assertThat;
      import com.fasterxml.jackson.databind.ObjectMapper;
      import com.fasterxml.jackson.dataformat.yaml.*;
      import dev.jobwright.apptainer.*;
      import dev.jobwright.condor.*;
      import dev.jobwright.core.*;
      import dev.jobwright.core.image.*;
      import dev.jobwright.core.run.*;
      import dev.jobwright.jackson.*;
      import dev.jobwright.podman.*;
      import dev.jobwright.sdk.*;
      import dev.jobwright.gridengine.*;
      import dev.jobwright.pbs.*;
      import dev.jobwright.slurm.*;
      import dev.jobwright.testkit.*;
      import dev.jobwright.wi4mpi.*;
      import java.nio.file.*;
      import java.time.*;
      import java.util.*;
      import org.junit.jupiter.api.Test;
      import org.junit.jupiter.api.extension.RegisterExtension;

      public class Example {
        static JobSpec job = JobSpec.builder("job").step(Step.of("true")).build();
        static Site site = Site.unknown();
        static Path directory = Path.of(".");
        static Scheduler scheduler = InMemoryScheduler.create();

        public static void main(String[] args) throws Exception {
      """;

  /** A fenced block, and the text block that follows it directly, if one does. */
  record Block(String place, String language, String code, Optional<String> output) {
    @Override
    public String toString() {
      return place;
    }
  }

  @TempDir Path directory;

  static Stream<Path> pages() throws IOException {
    return Stream.of(
            Stream.of(Project.root().resolve("README.md")),
            files(Project.root().resolve("docs"), ".md"),
            files(Project.example("guides"), ".md"))
        .flatMap(pages -> pages);
  }

  static Stream<Path> examples() throws IOException {
    return files(Project.example(""), ".yaml");
  }

  static Stream<Block> yamlBlocks() throws IOException {
    return pages().flatMap(ManualTest::blocks).filter(block -> block.language().equals("yaml"));
  }

  static Stream<Block> javaBlocks() throws IOException {
    return pages().flatMap(ManualTest::blocks).filter(block -> block.language().equals("java"));
  }

  @ParameterizedTest
  @MethodSource("examples")
  void anExampleRenders(Path file) {
    assertRenders(file, Project.root().relativize(file).toString());
  }

  /** The targets that must take an example: those that the page or folder is about. */
  private static List<Target> targetsOf(List<Target> possible, String place) {
    if (!possible.contains(Target.SLURM)) {
      return possible;
    }
    if (place.contains("condor")) {
      return List.of(Target.CONDOR);
    }
    return place.endsWith("/shell.yaml")
        ? List.of(Target.SALLOC)
        : List.of(Target.SLURM, Target.SHELL);
  }

  private static void assertRenders(Path file, String place) {
    Renderer renderer = Renderer.create();
    if (renderer.targets(file).isEmpty()) {
      assertThat(SpecFiles.create().readSite(file)).isNotEqualTo(Site.unknown());
      return;
    }
    for (Target target : targetsOf(List.copyOf(renderer.targets(file)), place)) {
      assertThat(renderer.check(file, target)).as("on " + target).noneMatch(Diagnostic::isError);
    }
    for (Target target : List.of(Target.SLURM, Target.SHELL)) {
      if (renderer.check(file, target).stream().noneMatch(Diagnostic::isError)
          && !Processes.read(file).contains("script:")) {
        Processes.assertPassesShellCheck(renderer.render(file, target).main().text());
      }
    }
  }

  @ParameterizedTest
  @MethodSource("yamlBlocks")
  void aYamlBlockRenders(Block block) throws IOException {
    assertRenders(
        Files.writeString(directory.resolve("example.yaml"), block.code()), block.place());
  }

  @ParameterizedTest
  @MethodSource("javaBlocks")
  void aJavaBlockCompilesAndPrintsWhatFollowsIt(Block block) throws IOException {
    Path source =
        Files.writeString(directory.resolve("Example.java"), PREAMBLE + block.code() + "}}");
    String classPath = System.getProperty("java.class.path");
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                messages,
                messages,
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                classPath,
                source.toString());
    assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
    if (block.output().isPresent()) {
      String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
      List<String> command =
          List.of(
              java,
              "-XX:TieredStopAtLevel=1",
              "-cp",
              classPath + File.pathSeparator + directory,
              "Example");
      Outcome run =
          Processes.run(directory, Map.of("XDG_STATE_HOME", directory.toString()), "", command);
      String shown = block.output().get().stripTrailing();
      if (shown.endsWith("\n…")) {
        assertThat(run.succeeded()).startsWith(shown.substring(0, shown.length() - 1));
      } else {
        assertThat(run.succeeded().stripTrailing()).isEqualTo(shown);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadToFiles(Path page) {
    List<String> links =
        Pattern.compile("\\]\\((?!https?:|#)([^)#]+)")
            .matcher(Processes.read(page))
            .results()
            .map(link -> link.group(1))
            .toList();
    assertThat(links).allSatisfy(link -> assertThat(page.resolveSibling(link)).exists());
  }

  @Test
  void thePageOfCodesListsExactlyThoseInTheSource() throws IOException {
    Set<String> declared = new TreeSet<>();
    for (Path file : files(Project.root(), "Code.java").toList()) {
      String source = Processes.read(file);
      if (source.contains("implements Code")) {
        Pattern.compile("^  ([A-Z_]+)[,;]?$", Pattern.MULTILINE)
            .matcher(source)
            .results()
            .forEach(
                constant ->
                    declared.add(constant.group(1).toLowerCase(Locale.ROOT).replace('_', '-')));
      }
    }
    String page = Processes.read(Project.root().resolve("docs/diagnostics.md"));
    assertThat(
            Pattern.compile("^\\| `([a-z-]+)` \\|", Pattern.MULTILINE)
                .matcher(page)
                .results()
                .map(row -> row.group(1)))
        .containsExactlyInAnyOrderElementsOf(declared);
  }

  private static Stream<Path> files(Path folder, String ending) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(ending)).sorted().toList().stream();
    }
  }

  private static Stream<Block> blocks(Path page) {
    String text = Processes.read(page);
    var found = BLOCK.matcher(text).results().toList();
    return IntStream.range(0, found.size())
        .mapToObj(
            i -> {
              boolean printed =
                  i + 1 < found.size()
                      && found.get(i + 1).group(1).equals("text")
                      && text.substring(found.get(i).end(), found.get(i + 1).start()).isBlank();
              String place =
                  page.getFileName()
                      + ":"
                      + (text.substring(0, found.get(i).start()).lines().count() + 1);
              return new Block(
                  place,
                  found.get(i).group(1),
                  found.get(i).group(2),
                  printed ? Optional.of(found.get(i + 1).group(2)) : Optional.empty());
            });
  }
}
