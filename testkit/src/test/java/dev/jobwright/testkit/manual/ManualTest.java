package dev.jobwright.testkit.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Site;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the README, the pages under docs/ and the examples to what the product does. */
class ManualTest {
  /** The targets that an example is about, by a word in the path of its page or file. */
  private static final Map<String, List<Target>> SUBJECTS =
      Map.of(
          "slurm", List.of(Target.SLURM),
          "condor", List.of(Target.CONDOR),
          "gridengine", List.of(Target.GRIDENGINE),
          "pbs", List.of(Target.PBS),
          "job-records", List.of(Target.GRIDENGINE, Target.PBS),
          "/shell.yaml", List.of(Target.SALLOC));

  @TempDir Path directory;

  static Stream<Page> pages() throws IOException {
    return Page.all();
  }

  static Stream<Path> examples() throws IOException {
    return Page.files(Project.example(""), ".yaml");
  }

  static Stream<Block> yamlBlocks() throws IOException {
    return pages().flatMap(page -> page.blocks("yaml"));
  }

  static Stream<Block> javaBlocks() throws IOException {
    return pages().flatMap(page -> page.blocks("java"));
  }

  @ParameterizedTest
  @MethodSource("examples")
  void anExampleRenders(Path file) {
    assertRenders(file, Project.root().relativize(file).toString());
  }

  @ParameterizedTest
  @MethodSource("yamlBlocks")
  void aYamlBlockRendersForTheTargetOfItsPage(Block block) throws IOException {
    block.page().saveFiles(directory);
    Path file = Files.writeString(directory.resolve("example.yaml"), block.code());
    assertRenders(file, block.page().toString());
  }

  @ParameterizedTest
  @MethodSource("javaBlocks")
  void aJavaBlockCompilesAndPrintsWhatFollowsIt(Block block) throws IOException {
    block.page().saveFiles(directory);
    new Reader(directory).compileAndRun(block);
  }

  @ParameterizedTest
  @MethodSource("pages")
  void commandsPrintWhatThePageShows(Page page) throws IOException {
    page.saveFiles(directory);
    for (Block block : page.blocks()) {
      // Again, since a page may change a file between two commands.
      Page.save(block, directory);
      if (block.kind().equals("console")) {
        new Reader(directory).type(block);
      }
    }
  }

  @Test
  void outputThatDiffersFromThePageIsNoticed() {
    Reader.assertShows("a\n…\nc … e\n…\n", "a\nb\nc d e\n", "a page");
    for (String printed : List.of("", "a\n", "a\nc\nd\n", "z\na\nc\n", "a\nbc\n")) {
      assertThatThrownBy(() -> Reader.assertShows("a\n…\nc\n", printed, "a page"))
          .hasMessageContaining("but this was printed");
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadToFilesAndHeadings(Page page) {
    assertThat(page.links()).as("broken links").filteredOn(link -> !exists(page, link)).isEmpty();
  }

  @Test
  void thePageOfCodesListsExactlyThoseInTheSource() throws IOException {
    Set<String> declared = new TreeSet<>();
    for (Path file : Page.files(Project.root(), "Code.java").toList()) {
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

  private static boolean exists(Page page, String link) {
    String[] parts = link.split("#", 2);
    Path file = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
    return Files.exists(file) && (parts.length == 1 || new Page(file).anchors().contains(parts[1]));
  }

  private static void assertRenders(Path file, String place) {
    Renderer renderer = Renderer.create();
    List<Target> possible = List.copyOf(renderer.targets(file));
    if (possible.isEmpty()) {
      assertThat(SpecFiles.create().readSite(file)).isNotEqualTo(Site.unknown());
      return;
    }
    for (Target target : possible.contains(Target.SLURM) ? subjectsOf(place) : possible) {
      assertThat(renderer.render(file, target).main().text()).as("on " + target).isNotBlank();
    }
    for (Target target : List.of(Target.SLURM, Target.SHELL)) {
      if (renderer.check(file, target).stream().noneMatch(Diagnostic::isError)
          && !Processes.read(file).contains("script:")) {
        Processes.assertPassesShellCheck(renderer.render(file, target).main().text());
      }
    }
  }

  private static List<Target> subjectsOf(String place) {
    return SUBJECTS.keySet().stream()
        .filter(place::contains)
        .findAny()
        .map(SUBJECTS::get)
        .orElse(List.of(Target.SLURM, Target.SHELL));
  }
}
