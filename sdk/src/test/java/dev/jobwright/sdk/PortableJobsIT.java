package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Site;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.Schedulers;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.CondorPool;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The same job file runs on every scheduler, and leaves the same files with the same content. */
class PortableJobsIT {
  private static final Map<String, Map<String, String>> EXPECTED =
      Map.of(
          "greet", Map.of("greet.out", "it's \"quoted\", and costs $5\n"),
          "sweep",
              Map.of(
                  "sweep-0.out", "rate=0.1 label=slow start\n",
                  "sweep-1.out", "rate=0.5 label=middle\n",
                  "sweep-2.out", "rate=0.9 label=fast, risky\n"),
          "chunks",
              Map.of("chunk-2.out", upTo(2), "chunk-10.out", upTo(10), "chunk-20.out", upTo(20)),
          "count-words",
              Map.of(
                  "count-words.out",
                  "      2 one\n      1 job\n",
                  "results/counts.txt",
                  """
                        2 one
                        1 job
                        1 result
                        1 schedulers
                        1 two
                  """),
          "gpu", Map.of("gpu.out", "2\n"),
          "in-image", Map.of("in-image.out", "inside busybox\n"),
          "in-podman", Map.of("in-podman.out", "1 words.txt\nno bash\n"),
          "ranks", Map.of("ranks.out", "one rank\none rank\n"));

  private static String upTo(int last) {
    return IntStream.rangeClosed(1, last).mapToObj(i -> i + "\n").collect(Collectors.joining());
  }

  static Stream<String> examples() throws IOException {
    try (Stream<Path> files = Files.list(Project.example("portable"))) {
      List<String> names = files.map(file -> file.getFileName().toString()).sorted().toList();
      return names.stream()
          .filter(name -> name.endsWith(".yaml"))
          .map(name -> name.replace(".yaml", ""));
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void runsUnchangedOnEach(String name) throws Exception {
    TestBed onSlurm = TestBed.open();
    TestBed onCondor = TestBed.open();
    TestBed onQsub = TestBed.open();
    CondorPool pool = new CondorPool(onCondor);

    String job = onSlurm.sbatch(prepare(onSlurm, name, Target.SLURM).text());
    String cluster = pool.submit(prepare(onCondor, name, Target.CONDOR).name());
    SubmittedJob queued = submitToQsub(onQsub, name);

    assertThat(onSlurm.awaitSlurm(job)).isEqualTo("COMPLETED 0:0");
    assertThat(pool.ended(cluster, "ExitCode")).containsOnly("0");
    assertThat(queued.await(Duration.ofMinutes(4)).state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(results(onSlurm)).isEqualTo(EXPECTED.get(name));
    assertThat(results(onCondor)).isEqualTo(EXPECTED.get(name));
    assertThat(results(onQsub)).isEqualTo(EXPECTED.get(name));
  }

  /** Through the client, which asks the cluster for the names of its resources. */
  private static SubmittedJob submitToQsub(TestBed bed, String name) throws IOException {
    Path examples = Project.example("portable");
    Files.copy(examples.resolve("words.txt"), bed.directory().resolve("words.txt"));
    Site site = Site.builder("bed").scheduler(TestBed.qsubScheduler()).build();
    return Schedulers.at(site, BedHosts.loginNode(bed).in(bed.directory().toString()))
        .submit(SpecFiles.create().readJob(examples.resolve(name + ".yaml")));
  }

  private static Artifact prepare(TestBed bed, String name, Target target) throws IOException {
    Path examples = Project.example("portable");
    Artifacts files = Renderer.create().render(examples.resolve(name + ".yaml"), target);
    files.directories().forEach(folder -> bed.run("mkdir", "-p", folder).succeeded());
    files.writeTo(bed.directory());
    Files.copy(examples.resolve("words.txt"), bed.directory().resolve("words.txt"));
    return files.main();
  }

  private static Map<String, String> results(TestBed bed) throws IOException {
    try (Stream<Path> files = Files.walk(bed.directory())) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> bed.directory().relativize(file).toString())
          .filter(file -> !file.matches(".*\\.(sbatch|sub|sh|log|err)|words.txt|\\.jobwright/.*"))
          .collect(Collectors.toMap(file -> file, bed::read));
    }
  }
}
