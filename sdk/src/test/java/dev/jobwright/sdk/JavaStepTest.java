package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.JavaMain;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Rows;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Java steps in job files, and their rendered scripts with a stand-in for the JVM. */
class JavaStepTest {
  private static final String JAVA = "java: {main: M, classPath: /a.jar}";

  @TempDir Path directory;

  @Test
  void aFileSaysAllThatJavaCan() {
    JavaMain main =
        JavaMain.of("a.B$C")
            .withClassPath("classes", "lib/*")
            .withNodeClassPath(List.of(Word.env("SPARK_HOME").append("/jars/*")))
            .withOptions("-Dreplaced")
            .withOptions("-ea", "-Dname=two words")
            .withExecutable(Word.text("/jdk/bin/java"))
            .withRelease(21);
    JobSpec job =
        JobSpec.builder("fit")
            .rows(Rows.range("x", 1, 2))
            .step(Step.java(main).arg("--x").arg(Word.row("x")).build())
            .build();
    String text =
        """
        rows: [{x: 1}, {x: 2}]
        java:
          main: a.B$C
          args: --x ${row.x}
          classPath: "classes:lib/*"
          nodeClassPath: ${SPARK_HOME}/jars/*
          options: [-ea, -Dname=two words]
          executable: /jdk/bin/java
          release: 21
        """;

    assertThat(SpecFiles.create().parseJob("fit.yaml", text)).isEqualTo(job);
    assertThat(SpecFiles.create().parseJob("x.yaml", SpecFiles.toYaml(job))).isEqualTo(job);
  }

  @Test
  void theClassPathComesFromTheProjectOrFromAWorkflowsDefaults() {
    JobSpec job =
        SpecFiles.create()
            .withProjectValue("runtimeClassPath", "/classes:/a.jar")
            .parseJob("x.yaml", "java: a.B");
    String workflow =
        "{kind: workflow, defaults: {java: {classPath: [/classes, /a.jar]}},"
            + " jobs: [{name: x, java: a.B}, {name: y, command: [ls]}]}";

    assertThat(job.steps().get(0).javaMain())
        .contains(JavaMain.of("a.B").withClassPath("/classes", "/a.jar"));
    assertThat(SpecFiles.create().parseWorkflow("w.yaml", workflow).jobs().get(0).job())
        .isEqualTo(job);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {memory: 4G, cpusPerTask: 3} | JAVA | | -Xmx3072m -XX:ActiveProcessorCount=3
          {memory: 400M} | JAVA | | -Xmx272m -XX:ActiveProcessorCount=1
          {memory: 100M} | JAVA, threads: 5 | | -Xmx50m -XX:ActiveProcessorCount=5
          {memory: all, exclusive: true} | JAVA | | -XX:MaxRAMPercentage=75.0
          {memoryPerCpu: 1G, cpusPerTask: 2, tasks: 2, nodes: 1} | JAVA | | -Xmx3072m
          {memoryPerCpu: 1G, cpusPerTask: 2, tasks: 4} | JAVA, launcher: srun | | -Xmx1536m
          {memoryPerGpu: 2G}, gpus: 2 | JAVA | | -Xmx3072m
          {memory: 8G, nodes: 2, tasksPerNode: 4} | JAVA, launcher: srun | | -Xmx1536m
          {memory: 8G, tasks: 9} | JAVA, launcher: srun | SLURM_TASKS_PER_NODE=1,4(x2) | -Xmx1536m
          {memory: 8G} | JAVA, resources: {memory: 2G} | | -Xmx1536m
          {memory: 8G} | JAVA, parallel: true}, {shell: ":", parallel: true | | -Xmx3072m
          {} | JAVA | SLURM_MEM_PER_NODE=1000 | -Xmx750m
          {} | JAVA | SLURM_MEM_PER_NODE=0 | -XX:MaxRAMPercentage=75.0
          {} | JAVA | | -XX:ActiveProcessorCount=1
          {memory: 4G} | JAVA | JAVA_TOOL_OPTIONS=-Xmx1g | -XX:ActiveProcessorCount=1
          {memory: 4G} | java: {main: M, classPath: /a.jar, options: "-XX:MaxRAM=1g"} | | -XX:Act
          """)
  void theJvmFitsTheJob(String resources, String step, String variable, String expected)
      throws IOException {
    Map<String, String> env = new HashMap<>();
    if (variable != null) {
      env.put(variable.split("=", 2)[0], variable.split("=", 2)[1]);
    }
    if (resources.contains("cpusPerTask: 3")) {
      env.put("SLURM_CPUS_PER_TASK", "3");
    }
    String job = "{resources: " + resources + ", steps: [{" + step.replace("JAVA", JAVA) + "}]}";

    assertThat(run(job, env).succeeded()).startsWith("-cp /a.jar " + expected);
  }

  @Test
  void aNodeWithoutTheRightJavaSaysSo() throws IOException {
    Outcome none = run("java: {main: M, classPath: a, executable: /no/java}", Map.of());
    Outcome old = run("java: {main: M, classPath: a, release: 11}", Map.of());

    assertThat(none.status()).isEqualTo(127);
    assertThat(none.err()).contains("/no/java is not found", "load Java in setup");
    assertThat(old.status()).isEqualTo(1);
    assertThat(old.err()).contains("needs Java 11", "/bin/java is 8 ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          java: a/B.class | ERROR java.main
          java: {main: M, classPath: "a::b"} | ERROR java.classPath
          java: {main: M, classPath: a, options: [-jar, b.jar]} | ERROR java.options[0]
          java: {main: M, classPath: a, options: [--add-opens, a/b=c, x]} | ERROR java.options[2]
          {JAVA, debugger: gdb} | ERROR debugger
          {JAVA, container: {image: localhost/a, entrypoint: b}} | ERROR java
          java: M | WARNING java.classPath
          {java: {main: M, classPath: a}, workdir: b} | WARNING java.classPath
          {java: {main: M, classPath: a, options: -Xmx1g}, resources: {memory: 1G}} | WARNING java.options[0]
          """)
  void aMistakeIsReportedAtItsField(String job, String expected) throws IOException {
    Path file = Files.writeString(directory.resolve("job.yaml"), job.replace("JAVA", JAVA));

    assertThat(Renderer.create().check(file, Target.SLURM))
        .map(found -> found.severity() + " " + found.field())
        .contains(expected);
  }

  @Test
  void aSubmitFileMovesARelativeClassPathAndWarnsOfAnAbsoluteOne() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("job.yaml"),
            "{java: {main: M, classPath: [classes, lib/*, /a.jar]}, condor: {transfer: always}}");

    var files = Renderer.create().render(file, Target.CONDOR);

    assertThat(files.main().text()).containsPattern("transfer_input_files *= classes, lib\n");
    assertThat(files.warnings()).anyMatch(found -> found.message().contains("\"/a.jar\" travels"));
  }

  @Test
  void rowsAreMultiplied() {
    List<Map<String, String>> seeds = Rows.range("seed", 1, 2);

    assertThat(Rows.product(Rows.of("a", List.of(0.5, "x")), seeds))
        .map(row -> row.get("a") + " " + row.get("seed"))
        .containsExactly("0.5 1", "0.5 2", "x 1", "x 2");
    assertThatThrownBy(() -> Rows.product(seeds, seeds)).hasMessageContaining("column seed");
    assertThatThrownBy(() -> Rows.range("i", 2, 1)).hasMessageContaining("no row");
  }

  /** Runs the batch script, with a Java 8 that prints its arguments and an srun of one task. */
  private Outcome run(String job, Map<String, String> variables) throws IOException {
    Processes.assumeInstalled("bash");
    Path bin = Files.createDirectories(directory.resolve("bin"));
    Map<String, String> programs =
        Map.of(
            "java",
            "[ $1 != -fullversion ] || { echo 'java full version \"1.8.0_402\"' >&2; exit; }\n"
                + "echo \"$@\"",
            "srun",
            "while [ $1 != sh ]; do shift; done; exec \"$@\"");
    for (Map.Entry<String, String> program : programs.entrySet()) {
      Path file =
          Files.writeString(bin.resolve(program.getKey()), "#!/bin/sh\n" + program.getValue());
      assertThat(file.toFile().setExecutable(true)).isTrue();
    }
    Path file = Files.writeString(directory.resolve("job.yaml"), job);
    String script = Renderer.create().render(file, Target.SLURM).main().text();
    Map<String, String> env = new HashMap<>(Map.of("JAVA_TOOL_OPTIONS", "", "SLURM_JOB_ID", "1"));
    env.putAll(
        Map.of("JAVA_HOME", directory.toString(), "PATH", bin + ":" + System.getenv("PATH")));
    env.putAll(variables);
    return Processes.run(directory, env, "", List.of("bash", "-c", script));
  }
}
