package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built jars, used as a user would. */
class PackagingIT {
  private static final String PROGRAM =
      """
      package app;

      import dev.jobwright.core.*;
      import dev.jobwright.slurm.*;

      public class App {
        public static void main(String[] args) {
          JobSpec job = JobSpec.builder("app").step(Step.of("echo", "it's here")).with(SlurmOptions.builder().option("hold", "true").build()).build();
          System.out.print(Slurm.create().batch(job).main().text());
        }
      }
      """;

  private static final String JACKSON_PROGRAM =
      """
      package app;

      import com.fasterxml.jackson.databind.ObjectMapper;
      import dev.jobwright.core.JobSpec;

      public class App {
        public static void main(String[] args) throws Exception {
          ObjectMapper mapper = new ObjectMapper().findAndRegisterModules();
          JobSpec job = mapper.readValue("{\\"command\\": \\"echo 1.10\\"}", JobSpec.class);
          System.out.print(mapper.writeValueAsString(mapper.convertValue(job, JobSpec.class)));
        }
      }
      """;

  @TempDir Path directory;

  private static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  /** The jars of this test's class path whose names match. */
  private static String jars(String names) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getProperty("java.class.path"))
        .filter(jar -> Path.of(jar).getFileName().toString().matches("(" + names + ")-\\d.*\\.jar"))
        .collect(Collectors.joining(File.pathSeparator));
  }

  private void assertRuns(Outcome script) {
    assertThat(script.succeeded()).contains("#SBATCH --job-name=app\n");
    assertThat(Processes.run(directory, "bash", "-c", script.out()).succeeded())
        .isEqualTo("it's here\n");
  }

  @Test
  void aProgramRendersFromTheClassPath() throws IOException {
    Files.writeString(Files.createDirectory(directory.resolve("app")).resolve("App.java"), PROGRAM);
    assertRuns(
        Processes.run(
            directory,
            tool("java"),
            "-cp",
            jars("jobwright-core|jobwright-slurm|freemarker|commons-exec"),
            "app/App.java"));
  }

  @Test
  void aProgramRendersFromTheModulePathAndSeesNoInternals() throws IOException {
    String path = jars("jobwright-core|jobwright-slurm|freemarker|commons-exec");
    Files.writeString(directory.resolve("App.java"), PROGRAM);
    Files.writeString(
        directory.resolve("module-info.java"), "module app { requires dev.jobwright.slurm; }");
    Processes.run(directory, tool("javac"), "-p", path, "-d", "out", "module-info.java", "App.java")
        .succeeded();
    assertRuns(
        Processes.run(
            directory, tool("java"), "-p", path + File.pathSeparator + "out", "-m", "app/app.App"));

    Files.writeString(
        directory.resolve("Spy.java"),
        "package app; class Spy { dev.jobwright.core.internal.report.Report report; }");
    assertThat(
            Processes.run(
                    directory,
                    tool("javac"),
                    "-p",
                    path,
                    "-d",
                    "out",
                    "module-info.java",
                    "Spy.java")
                .err())
        .contains("is not visible");
  }

  @Test
  void theJacksonModuleIsFoundOnBothPathsAndNeedsNoYaml() throws IOException {
    String path =
        jars(
            "jobwright-(core|slurm|condor|gridengine|pbs|podman|apptainer|wi4mpi|sdk|jackson)|freemarker"
                + "|commons-exec|snakeyaml-engine|jackson-(annotations|core|databind|dataformat-csv)");
    Files.writeString(directory.resolve("App.java"), JACKSON_PROGRAM);
    Files.writeString(
        directory.resolve("module-info.java"), "module app { requires dev.jobwright.jackson; }");
    Processes.run(directory, tool("javac"), "-p", path, "-d", "out", "module-info.java", "App.java")
        .succeeded();
    String all = path + File.pathSeparator + "out";

    assertThat(Processes.run(directory, tool("java"), "-p", all, "-m", "app/app.App").succeeded())
        .isEqualTo("{\"name\":\"job\",\"command\":[\"echo\",\"1.10\"]}")
        .isEqualTo(Processes.run(directory, tool("java"), "-cp", all, "app.App").succeeded());
  }

  @Test
  void theMergedJarRunsAloneInAnyLocale() throws IOException {
    Files.writeString(
        directory.resolve("app.yaml"),
        "command: [echo, größe]\nresources: {tasks: 64000, time: 1MIN}\nlauncher: NONE");
    String jar = Project.root().resolve("cli/target/jobwright.jar").toString();
    List<String> command =
        List.of(
            tool("java"), "-Duser.language=tr", "-jar", jar, "render", "app.yaml", "--to", "slurm");
    Outcome rendered =
        Processes.run(directory, Map.of("LC_ALL", "C", "SBATCH_TIMELIMIT", "5"), "", command);
    assertThat(rendered.succeeded())
        .contains("--ntasks=64000\n", "--time=00:01:00\n", "echo 'größe'\n");
    assertThat(rendered.err()).contains("app.yaml:2: warning: resources.time: SBATCH_TIMELIMIT");
  }
}
