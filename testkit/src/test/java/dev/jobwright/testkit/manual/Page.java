package dev.jobwright.testkit.manual;

import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of the manual. */
record Page(Path file) {
  private static final Pattern FENCED = Pattern.compile("(?ms)^```([^\\n]*)\\n(.*?)^```\\n");
  private static final Pattern SAVED_AS = Pattern.compile("`(\\w[\\w/-]*\\.\\w+)`:\\s*\\z");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");
  private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:)([^)]+)\\)");

  /** Every page, or those named by {@code -Djobwright.pages=slurm,pbs}. */
  static Stream<Page> all() throws IOException {
    String chosen = System.getProperty("jobwright.pages", "");
    return Stream.of(
            Stream.of(Project.root().resolve("README.md")),
            files(Project.root().resolve("docs"), ".md"),
            files(Project.example(""), ".md"))
        .flatMap(files -> files)
        .map(Page::new)
        .filter(page -> chosen.isEmpty() || List.of(chosen.split(",")).contains(page.name()));
  }

  static Stream<Path> files(Path directory, String ending) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      return files.filter(file -> file.toString().endsWith(ending)).sorted().toList().stream();
    }
  }

  String name() {
    return file.getFileName().toString().replace(".md", "");
  }

  List<Block> blocks() {
    String text = Processes.read(file);
    List<MatchResult> found = FENCED.matcher(text).results().toList();
    List<Block> blocks = new ArrayList<>();
    for (int i = 0; i < found.size(); i++) {
      MatchResult block = found.get(i);
      String before = text.substring(0, block.start());
      Optional<String> output =
          found.stream()
              .skip(i + 1)
              .findFirst()
              .filter(next -> next.group(1).equals("text"))
              .filter(next -> text.substring(block.end(), next.start()).isBlank())
              .map(next -> next.group(2));
      Optional<String> fileName = firstGroups(SAVED_AS, before).findFirst();
      long line = before.lines().count() + 1;
      blocks.add(new Block(this, line, block.group(1), block.group(2), fileName, output));
    }
    return blocks;
  }

  Stream<Block> blocks(String kind) {
    return blocks().stream().filter(block -> block.kind().equals(kind));
  }

  /** Gives a directory what a reader of this page has: its files, and the examples. */
  void saveFiles(Path directory) throws IOException {
    if (blocks().stream().anyMatch(block -> block.code().contains("examples/"))) {
      Processes.run(directory, "cp", "-r", Project.example("").toString(), ".").succeeded();
    }
    for (Block block : blocks()) {
      save(block, directory);
    }
  }

  /** Saves a block that has a name. One that quotes a file under examples/ is there already. */
  static void save(Block block, Path directory) throws IOException {
    Optional<String> name = block.fileName().filter(path -> !path.startsWith("examples/"));
    if (name.isPresent() && !block.kind().startsWith("console")) {
      Path file = directory.resolve(name.get());
      Files.createDirectories(file.getParent());
      Files.writeString(file, block.code());
    }
  }

  List<String> links() {
    return firstGroups(LINK, prose()).toList();
  }

  /** The names that GitHub gives the headings. */
  List<String> anchors() {
    return firstGroups(HEADING, prose())
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private String prose() {
    return FENCED.matcher(Processes.read(file)).replaceAll("");
  }

  private static Stream<String> firstGroups(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1));
  }

  @Override
  public String toString() {
    return Project.root().relativize(file).toString();
  }
}
