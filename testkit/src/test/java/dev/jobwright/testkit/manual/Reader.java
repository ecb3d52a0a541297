package dev.jobwright.testkit.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.cli.Main;
import dev.jobwright.testsupport.Processes;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Tries a page's commands and Java in a directory, as a reader would. */
record Reader(Path directory) {
  private static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final String JOBWRIGHT =
      "jobwright() { \"$JAVA\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC %s \"$@\"; }"
          .formatted(Main.class.getName());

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

  /** Runs each {@code $} line with bash, and expects the lines below it. */
  void type(Block console) {
    assertThat(console.code()).as("%s", console).startsWith("$ ");
    for (String exchange : console.code().substring(2).split("(?m)^\\$ ", -1)) {
      // A command ends at the first line break that no backslash escapes.
      String[] parts = exchange.split("(?<!\\\\)\n", 2);
      String script = String.join("\n", JOBWRIGHT, "exec 2>&1", parts[0]);
      String printed =
          Processes.run(directory, environment(), "", List.of("bash", "-c", script)).out();
      assertShows(parts[1], printed, console + ": " + parts[0]);
    }
  }

  /** Compiles a block as a method's body, and runs it if the page shows its output. */
  void compileAndRun(Block java) throws IOException {
    Path source =
        Files.writeString(directory.resolve("Example.java"), PREAMBLE + java.code() + "}}");
    String[] arguments = {"-proc:none", "-encoding", "UTF-8", "-cp", CLASS_PATH, source.toString()};
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments);
    assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
    if (java.output().isPresent()) {
      List<String> command = List.of(JAVA, "-XX:TieredStopAtLevel=1", "Example");
      String printed = Processes.run(directory, environment(), "", command).succeeded();
      assertShows(java.output().get(), printed, java.toString());
    }
  }

  private Map<String, String> environment() {
    return Map.of(
        "JAVA",
        JAVA,
        "CLASSPATH",
        CLASS_PATH + File.pathSeparator + directory,
        "LC_ALL",
        "C.UTF-8",
        "XDG_CONFIG_HOME",
        directory.resolve(".config").toString(),
        "XDG_STATE_HOME",
        directory.resolve(".state").toString());
  }

  /** An ellipsis stands for part of a line or, on a line of its own, for any number of lines. */
  static void assertShows(String shown, String printed, String place) {
    String pattern =
        shown
            .lines()
            .map(line -> line.strip().equals("…") ? "(?s:.*\n)?" : pattern(line))
            .collect(Collectors.joining());
    String lines = printed.isEmpty() ? "" : printed.stripTrailing() + "\n";
    assertThat(Pattern.matches(pattern, lines))
        .withFailMessage("%s shows:%n%s%nbut this was printed:%n%s", place, shown, printed)
        .isTrue();
  }

  private static String pattern(String line) {
    return Stream.of(line.stripTrailing().split("…", -1))
        .map(Pattern::quote)
        .collect(Collectors.joining(".*", "", " *\n"));
  }
}
