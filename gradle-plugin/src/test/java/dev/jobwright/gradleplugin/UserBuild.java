package dev.jobwright.gradleplugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A user's build, run by the real {@code gradle} command. TestKit would leave daemons behind. A
 * start takes seconds, so each case is a subproject, and one run serves many.
 */
final class UserBuild {
  private static final Pattern TASK = Pattern.compile("(?m)^> Task (\\S+) ?(.*)$");

  /** The builds are short, and the optimising compiler would only slow them. */
  private static final String JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  private final Path root;

  /** Builds whose directories are side by side share a build cache. */
  UserBuild(Path root) throws IOException {
    this.root = root;
    write("gradle.properties", "org.gradle.jvmargs=-Xmx512m -XX:MaxMetaspaceSize=384m " + JVM);
    write(
        "settings.gradle",
        """
        pluginManagement {
          repositories {
            maven { url = '%s' }
            mavenLocal { content { includeGroup 'dev.jobwright' } }
            mavenCentral()
          }
          plugins { id 'dev.jobwright' version '%s' }
        }
        buildCache.local.directory = new File(rootDir, '../cache')
        rootProject.name = 'root'
        """
            .formatted(
                System.getProperty("plugin.repository"), System.getProperty("plugin.version")));
  }

  /** Adds a subproject with the plugin and this build script. */
  void project(String name, String script) throws IOException {
    write("settings.gradle", read("settings.gradle") + "include '" + name + "'\n");
    write(name + "/build.gradle", "plugins { id 'dev.jobwright' }\n" + script);
  }

  Path path(String file) {
    return root.resolve(file);
  }

  String read(String file) throws IOException {
    return Files.readString(path(file));
  }

  void write(String file, String text) throws IOException {
    Files.createDirectories(path(file).getParent());
    Files.writeString(path(file), text);
  }

  void replace(String file, String text, String replacement) throws IOException {
    assertThat(read(file)).contains(text);
    write(file, read(file).replace(text, replacement));
  }

  /** Runs Gradle with both caches. A deprecation fails the build. */
  Result gradle(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("gradle.home"), "bin", "gradle").toString());
    command.addAll(List.of("--no-daemon", "--console=plain", "--warning-mode=fail"));
    command.addAll(List.of("--build-cache", "--configuration-cache"));
    command.addAll(List.of(arguments));
    return run(command);
  }

  /** Runs a generated script, which must be executable, and returns what it printed. */
  String script(String file) throws IOException, InterruptedException {
    return run(List.of(path(file).toString())).succeeded().log();
  }

  private Result run(List<String> command) throws IOException, InterruptedException {
    Path log = Files.createTempFile(root.getParent(), "run", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(root.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().put("GRADLE_OPTS", JVM);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = builder.start();
    process.getOutputStream().close();
    if (!process.waitFor(10, TimeUnit.MINUTES)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      throw new AssertionError(command + " did not end: " + Files.readString(log));
    }
    return new Result(process.exitValue(), Files.readString(log));
  }

  /** How a command ended, and what it printed. */
  record Result(int status, String log) {
    Result succeeded() {
      assertThat(status).as(log).isZero();
      return this;
    }

    /** What became of each task of this name, by its project: RAN, UP-TO-DATE and so on. */
    Map<String, String> outcomes(String task) {
      Map<String, String> outcomes = new TreeMap<>();
      for (Matcher line = TASK.matcher(log); line.find(); ) {
        if (line.group(1).endsWith(":" + task)) {
          outcomes.put(
              line.group(1).substring(1, line.group(1).lastIndexOf(':')),
              line.group(2).isEmpty() ? "RAN" : line.group(2));
        }
      }
      return outcomes;
    }

    /** The projects in which the task had this outcome. */
    List<String> projects(String task, String outcome) {
      Map<String, String> outcomes = outcomes(task);
      return outcomes.keySet().stream().filter(name -> outcomes.get(name).equals(outcome)).toList();
    }
  }
}
