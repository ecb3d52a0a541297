package dev.jobwright.sdk.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import dev.jobwright.testsupport.Userland;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Collects MPI steps, runs them as one job on the test bed, and checks the world that each saw. */
final class MpiRuns {
  static final String TWO_NODES = "{nodes: 2, tasksPerNode: 1}";
  static final String FOUR_ON_TWO_NODES = "{nodes: 2, tasksPerNode: 2}";
  static final String ONE_NODE = "{nodes: 1, tasks: 2}";

  static final String INTEL_ROOT = "/opt/intel-mpi";
  static final String INTEL = "Intel\\(R\\) MPI Library .*";

  private record Run(String keys, String library) {}

  private final TestBed bed;
  private final List<Run> runs = new ArrayList<>();

  MpiRuns(TestBed bed) {
    this.bed = bed;
  }

  /** Builds {@code ./openmpi} and {@code ./mpich} with the test bed's MPIs, beside their source. */
  static TestBed bedWithPrograms() {
    TestBed bed = TestBed.open();
    bed.write("hello.c", Processes.read(Project.example("mpi/hello.c")));
    bed.run("mpicc.openmpi", "hello.c", "-o", "openmpi").succeeded();
    bed.run("mpicc.mpich", "hello.c", "-o", "mpich").succeeded();
    return bed;
  }

  /** Builds {@code ./intel}. The bed has only Intel's runtime, whose interface is MPICH's. */
  static void buildForIntel(TestBed bed) {
    bed.run(
            "bash",
            "-c",
            "gcc $(mpicc.mpich -show | tr ' ' '\\n"
                + "' | grep ^-I) hello.c -L$0/lib -lmpi -Wl,-rpath,$0/lib -o intel",
            INTEL_ROOT)
        .succeeded();
  }

  /** A pattern for what the library behind this launcher calls itself. */
  static String libraryOf(TestBed bed, String mpirun) {
    String text = bed.run(mpirun, "--version").succeeded();
    Matcher version = Pattern.compile("\\d+\\.\\d+\\.\\d+").matcher(text);
    assertThat(version.find()).as(text).isTrue();
    return (text.contains("HYDRA") ? "MPICH Version:\\s+" : "Open MPI v")
        + Pattern.quote(version.group());
  }

  /** The key for a container that sees the test's folder. */
  String container(String engine, String scope) {
    String image = engine.equals("apptainer") ? Userland.FOLDER : Userland.IMAGE;
    return "container: {image: %s, engine: %s, scope: %s, mounts: ['%s:/work'], workdir: /work}"
        .formatted(image, engine, scope, bed.directory());
  }

  /** Adds a step that runs this program and is to report this library. */
  MpiRuns add(String program, String library, String... keys) {
    runs.add(new Run("command: [./" + program + "], " + String.join(", ", keys), library));
    return this;
  }

  void assertUnderSbatch(Site site, String resources, String jobKeys) {
    JobSpec job = job(resources, jobKeys);
    String script = Slurm.at(site).batch(job).main().text();
    String id = bed.sbatch(script, "--output=job.log");

    String end = bed.awaitSlurm(id);
    assertThat(end).as(script + bed.read("job.log")).isEqualTo("COMPLETED 0:0");
    assertWorlds(job);
    Processes.assertPassesShellCheck(script);
  }

  void assertUnderBash(Site site, String resources, String jobKeys) {
    JobSpec job = job(resources, jobKeys);
    String script = Bash.at(site).script(job).main().text();

    Outcome outcome = bed.run(bed.write("job.sh", script).toString());
    assertThat(outcome.status()).as(script + outcome).isZero();
    assertWorlds(job);
    Processes.assertPassesShellCheck(script);
  }

  /** Asserts that each rank of a world of this size reported once, on this library. */
  static void assertWorld(String what, String output, int size, String library) {
    List<String> ranks = output.lines().filter(line -> line.startsWith("rank ")).sorted().toList();
    assertThat(ranks).as(what + "\n" + output).hasSize(size);
    for (int rank = 0; rank < size; rank++) {
      assertThat(ranks.get(rank))
          .as(what)
          .matches("rank " + rank + " of " + size + " on \\S+: " + library);
    }
  }

  private JobSpec job(String resources, String jobKeys) {
    StringBuilder yaml =
        new StringBuilder("resources: " + resources + "\n" + jobKeys + "\nsteps:\n");
    for (int i = 0; i < runs.size(); i++) {
      yaml.append("  - {" + runs.get(i).keys() + ", stdout: step" + i + ".out}\n");
    }
    return SpecFiles.create().parseJob("job.yaml", yaml.toString());
  }

  private void assertWorlds(JobSpec job) {
    Resources shape = job.resources();
    int nodes = shape.nodes().orElseThrow();
    int size = shape.tasks().orElseGet(() -> nodes * shape.tasksPerNode().orElseThrow());
    for (int i = 0; i < runs.size(); i++) {
      String output = bed.read("step" + i + ".out");
      assertWorld(runs.get(i).keys(), output, size, runs.get(i).library());
      if (nodes > 1) {
        assertThat(output).as(runs.get(i).keys()).contains(" on amd1:", " on nv1:");
      }
    }
  }
}
