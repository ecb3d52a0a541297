package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.condor.CondorOptions;
import dev.jobwright.condor.CondorScheduler;
import dev.jobwright.condor.FileTransfer;
import dev.jobwright.contract.BedHosts;
import dev.jobwright.contract.JavaProbe;
import dev.jobwright.contract.SchedulerContract;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JavaMain;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Mount;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.slurm.SlurmScheduler;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import dev.jobwright.testsupport.Userland;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** Java steps in containers, and the example of a sweep. */
class JavaStepIT {
  @Test
  void theSweepExampleRunsTwentyRowsOnSlurm() throws Exception {
    TestBed bed = TestBed.open();
    List<String> entries = new ArrayList<>(List.of(bed.directory().resolve("classes").toString()));
    for (Class<?> type :
        List.of(
            Step.class,
            SlurmScheduler.class,
            Class.forName("freemarker.template.Template"),
            Class.forName("org.apache.commons.exec.Executor"))) {
      Path library = locationOf(type);
      Path copy = bed.directory().resolve(type.getSimpleName() + "-" + library.getFileName());
      copyTree(library, copy);
      entries.add(copy.toString());
    }
    String classPath = String.join(File.pathSeparator, entries);
    Path example = Project.example("sweep");
    String[] compile = {
      "-proc:none",
      "-nowarn",
      "--release",
      "17",
      "-cp",
      classPath,
      "-d",
      entries.get(0),
      example.resolve("Sweep.java").toString(),
      example.resolve("Pi.java").toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, compile)).isZero();

    String output = bed.run("java", "-cp", classPath, "Sweep").succeeded();

    assertThat(output).startsWith("succeeded\n");
    assertThat(output.lines().filter(line -> line.matches("\\d+ points, seed \\d+: [23]\\.\\d+")))
        .hasSize(20)
        .doesNotHaveDuplicates();
  }

  @Test
  void aClassRunsInAnImageThatHasJava() throws Exception {
    TestBed bed = TestBed.open();
    Userland.install(bed);
    Transport host =
        BedHosts.loginNode(bed).withPolling(Duration.ofSeconds(1), Duration.ofSeconds(2));
    Scheduler slurm = SlurmScheduler.create().via(host);
    Scheduler condor = CondorScheduler.create().via(host);
    ContainerSpec podman = withJava(bed, Userland.IMAGE);
    ContainerSpec apptainer = withJava(bed, Userland.FOLDER + "/");
    ContainerSpec aroundJob = podman.toBuilder().scope(ContainerSpec.Scope.JOB).build();
    CondorOptions moving = CondorOptions.builder().transfer(FileTransfer.ALWAYS).build();
    Step once =
        Step.java(
                JavaMain.of(JavaProbe.class).withClassPath(locationOf(JavaProbe.class).toString()))
            .arg(Word.text("é ").append(Word.taskRank()))
            .build();
    Step ranks = once.toBuilder().launcher(Launcher.SRUN).build();
    // The jars lie outside the step's directory, so only their own mount shows them.
    bed.run("mkdir", "apart").succeeded();
    String apart = bed.directory().resolve("apart").toString();

    Map<String, SubmittedJob> jobs = new LinkedHashMap<>();
    jobs.put("podman", slurm.submit(job(podman, ranks).workdir(apart).build()));
    jobs.put("apptainer", slurm.submit(job(apptainer, ranks).workdir(apart).build()));
    jobs.put("around the job", slurm.submit(job(aroundJob, once).workdir(apart).build()));
    jobs.put("moved to podman", condor.submit(job(aroundJob, once).with(moving).build()));
    jobs.put("moved to apptainer", condor.submit(job(apptainer, once).with(moving).build()));

    for (Map.Entry<String, SubmittedJob> entry : jobs.entrySet()) {
      SubmittedJob job = entry.getValue();
      JobState state = job.await(SchedulerContract.PATIENCE).state();
      assertThat(job.stdout() + job.stderr() + state)
          .as(entry.getKey())
          .contains("args [é 0]\n", "contained true\n", "cpus 2\n", "-Xmx768m")
          .endsWith(JobState.SUCCEEDED.toString());
    }
  }

  private static JobSpec.Builder job(ContainerSpec container, Step step) {
    return JobSpec.builder("java")
        .memory(Memory.ofGibibytes(1))
        .cpusPerTask(2)
        .container(container)
        .step(step);
  }

  /** The image with the test bed's own JVM, whose settings Debian keeps in /etc. */
  private static ContainerSpec withJava(TestBed bed, String image) {
    List<String> found =
        bed.run("sh", "-c", "readlink -f /usr/bin/java; ls -d /etc/java-*")
            .succeeded()
            .lines()
            .toList();
    String home = found.get(0).replace("/bin/java", "");
    return ContainerSpec.builder(image)
        .mount(Mount.of(home).asReadOnly())
        .mount(Mount.of(found.get(1)).asReadOnly())
        .env("JAVA_HOME", home)
        .build();
  }

  private static Path locationOf(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  private static void copyTree(Path from, Path to) throws Exception {
    try (var files = Files.walk(from)) {
      for (Path file : files.toList()) {
        Files.copy(file, to.resolve(from.relativize(file).toString()));
      }
    }
  }
}
