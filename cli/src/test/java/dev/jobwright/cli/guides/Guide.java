package dev.jobwright.cli.guides;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A copy of one guide on the test bed, and the commands of its README. A test takes them in order,
 * and names a part of each, so that it fails when the README gains, loses or moves one.
 */
final class Guide {
  private static final Pattern SHELL_BLOCK = Pattern.compile("(?ms)^```sh\n(.*?)^```$");

  /** Its arguments are prompts and answers. Each answer is typed when its prompt shows. */
  private static final String CONVERSATION =
      """
      rm -f screen over
      await() { until grep -qsF -e "$1" screen || [ -e over ]; do sleep 0.2; done; }
      { while (($#)); do await "$1"; echo "$2"; shift 2; done; until [ -e over ]; do sleep 0.2; done; } |
        { timeout 200 script --quiet --return --flush --command 'bash -l command' screen
          status=$?; touch over; exit $status; }
      """;

  final TestBed bed = TestBed.open();

  private final String folder;
  private final Deque<String> commands = new ArrayDeque<>();
  private final List<String> environment = new ArrayList<>();

  Guide(String name) {
    folder = "examples/guides/" + name + "/";
    Path jar = Project.root().resolve("cli/target/jobwright.jar");
    String copy = "cp -r \"$0\" \"$1\" .; mkdir bin; chmod -R a+rwX .";
    Processes.run(
            bed.directory(), "sh", "-ec", copy, Project.example("").toString(), jar.toString())
        .succeeded();
    bed.write(
        "bin/jobwright",
        "#!/bin/sh\nexec java -XX:TieredStopAtLevel=1 -jar '%s/jobwright.jar' \"$@\"\n"
            .formatted(bed.directory()));
    export("PATH", bed.directory() + "/bin:$PATH");
    SHELL_BLOCK
        .matcher(read("README.md"))
        .results()
        .forEach(block -> block.group(1).lines().forEach(commands::add));
  }

  /** The guide's folder. */
  Path directory() {
    return bed.directory().resolve(folder);
  }

  /** Sets a variable for the later commands. The shell expands the value. */
  void export(String name, String value) {
    environment.add("export " + name + "=\"" + value + "\"");
  }

  String read(String file) {
    return bed.read(folder + file);
  }

  /** Points a file of the guide at a stand-in. */
  void replace(String file, String text, String replacement) {
    assertThat(read(file)).contains(text);
    bed.write(folder + file, read(file).replace(text, replacement));
  }

  /** Runs the next command, which must succeed, and returns its standard output. */
  String run(String part) {
    return attempt(part).succeeded();
  }

  Outcome attempt(String part) {
    prepare(part);
    return bed.run("bash", "-l", "command");
  }

  /** Runs the next command in a terminal, and returns the screen. */
  String converse(String part, String... promptsAndAnswers) {
    prepare(part);
    List<String> line = new ArrayList<>(List.of("bash", "-c", CONVERSATION, "converse"));
    line.addAll(List.of(promptsAndAnswers));
    return bed.run("", line).succeeded().replace("\r", "");
  }

  /** Runs the next command outside the test bed, with these programs first on the PATH. */
  void runOutside(String part, Path programs) {
    prepare(part);
    Map<String, String> path = Map.of("PATH", programs + ":" + System.getenv("PATH"));
    Processes.run(bed.directory(), path, "", List.of("bash", "command")).succeeded();
  }

  /** Adds an option to the next command. */
  void append(String option) {
    commands.addFirst(commands.removeFirst() + " " + option);
  }

  void assertFinished() {
    assertThat(commands).as("commands of the README that no test ran").isEmpty();
  }

  private String next(String part) {
    assertThat(commands.peekFirst()).as("the README's next command").contains(part);
    return commands.removeFirst();
  }

  private void prepare(String part) {
    bed.write(
        "command", String.join("\n", environment) + "\ncd " + folder + " && " + next(part) + "\n");
  }
}
