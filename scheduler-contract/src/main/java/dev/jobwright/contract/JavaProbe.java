package dev.jobwright.contract;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A main class that prints what its JVM was given. It needs only the JDK. */
public final class JavaProbe {
  private JavaProbe() {}

  /** Prints one line for each fact. */
  public static void main(String[] args) throws IOException {
    String build;
    try (InputStream in = JavaProbe.class.getResourceAsStream("/build.txt")) {
      build = in == null ? "none" : new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
    List<String> facts =
        List.of(
            "args " + List.of(args),
            "build " + build,
            "cpus " + Runtime.getRuntime().availableProcessors(),
            "options " + ManagementFactory.getRuntimeMXBean().getInputArguments(),
            "path " + System.getProperty("java.class.path"),
            "directory " + Path.of("").toAbsolutePath(),
            "contained "
                + (Files.exists(Path.of("/run/.containerenv"))
                    || System.getenv("APPTAINER_NAME") != null));
    // One write, so that the lines of a step's tasks do not mix.
    new PrintStream(System.out, true, StandardCharsets.UTF_8)
        .print(String.join("\n", facts) + "\n");
  }
}
