package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Podman, Docker and Apptainer build examples/images/solver, and Slurm runs the three images. */
@EnabledIfSystemProperty(
    named = "jobwright.slow",
    matches = "true",
    disabledReason = "takes minutes: run testbed/testbed engines")
class ThreeEnginesIT {
  private static final Path EXAMPLE = Project.example("images/solver");

  /** Files that hold times or inode numbers, and those that an engine puts into a container. */
  private static final Pattern UNEQUAL_FILES =
      Pattern.compile(
          "/var/log/(alternatives|dpkg|apt/history|apt/term)\\.log|/var/cache/ldconfig/aux-cache"
              + "|/usr/local/conda/conda-meta/history"
              + "|/dev/.+|/etc/(hostname|hosts|mtab|resolv\\.conf)|/\\.dockerenv"
              + "|/\\.singularity\\.d(/.+)?|/(\\.exec|\\.run|\\.shell|\\.test|environment|singularity)");

  private static final Pattern PODMANS_VARIABLES = Pattern.compile("HOME|HOSTNAME|container");
  private static final Pattern APPTAINERS_VARIABLES =
      Pattern.compile(
          "(APPTAINER|SINGULARITY)_.*|HOME|LANG|LD_LIBRARY_PATH|PROMPT_COMMAND|PS1|PWD|TERM");

  private final TestBed bed = TestBed.open().needing("apptainer");
  private final TestBed dockerBed = TestBed.open("forky").needing("docker");
  private final String tag = "localhost/" + bed.directory().getFileName();

  @Test
  @SuppressWarnings("try") // The mirrors only have to be up.
  void allThreeImagesRunTwoRanksOnTwoNodesWithEqualVariablesAndFiles() throws IOException {
    Path files = OfflineMirror.fill(bed, "jq", debianPackages());
    BedCli cli = withContext(bed, "podman", "apptainer");
    BedCli dockerCli = withContext(dockerBed, "docker");
    try (OfflineMirror first = new OfflineMirror(bed, files);
        OfflineMirror second = new OfflineMirror(dockerBed, files)) {
      buildWith(bed, cli, "podman", "--network=host", "--pull=missing", "--tls-verify=false");
      buildWith(dockerBed, dockerCli, "docker", "--network=host");
      build(cli, List.of("--engine=apptainer", "--", "--no-https", "--disable-cache"));
      report("apptainer: runtime image", Files.size(bed.directory().resolve("solver.sif")));
      dockerBed.run("docker", "save", "--output=saved.tar", tag + ":docker").succeeded();
      for (String name : List.of("saved.tar", "docker.tar")) {
        Files.move(dockerBed.directory().resolve(name), bed.directory().resolve(name));
      }
      compareVariables(
          run(tag + ":podman"),
          run("docker-archive:" + bed.directory().resolve("saved.tar")),
          run(bed.directory().resolve("solver.sif").toString()));
      compareFiles(files("podman.tar"), files("docker.tar"), files("solver.sif"));
    } finally {
      bed.run("podman", "rmi", "--ignore", tag + ":podman", tag + ":docker", tag + ":build");
      dockerBed.run("docker", "rmi", tag + ":docker", tag + ":build");
    }
  }

  private static List<String> debianPackages() {
    String dockerfile =
        Renderer.create().render(EXAMPLE.resolve("image.yaml"), Target.DOCKERFILE).main().text();
    return Pattern.compile("(?m)^ {6}([a-z][a-z0-9+.-]+) \\\\$")
        .matcher(dockerfile)
        .results()
        .map(found -> found.group(1))
        .distinct()
        .toList();
  }

  private static BedCli withContext(TestBed bed, String... engines) throws IOException {
    String copy = "cp -r \"$0\" app && cp \"$(command -v micromamba)\" app/ && chmod -R a+rX app";
    Processes.run(bed.directory(), "sh", "-c", copy, EXAMPLE.toString()).succeeded();
    return new BedCli(bed, engines);
  }

  private static void build(BedCli cli, List<String> options) {
    List<String> line =
        List.of("build", "app/image.yaml", "--build-arg=BASE=" + OfflineMirror.BASE);
    cli.run(Copies.plusAll(line, options).toArray(String[]::new)).succeeded();
  }

  /** Builds both stages, and leaves the image's files in ENGINE.tar. */
  private void buildWith(TestBed on, BedCli cli, String engine, String... options) {
    for (String stage : List.of("build", engine)) {
      List<String> line =
          new ArrayList<>(List.of("--engine=" + engine, "--tag=" + tag + ":" + stage, "--"));
      line.addAll(List.of(options));
      if (stage.equals("build")) {
        line.add("--target=build");
      }
      build(cli, line);
      String size =
          on.run(engine, "image", "inspect", "--format={{.Size}}", tag + ":" + stage).succeeded();
      report(
          engine + (stage.equals("build") ? ": build stage" : ": runtime image"),
          Long.parseLong(size.strip()));
    }
    String export = "id=$($0 create $1 true) && $0 export --output=$0.tar $id && $0 rm $id";
    on.run("sh", "-c", export, engine, tag + ":" + engine).succeeded();
  }

  private static void report(String what, long bytes) {
    System.out.printf(Locale.ROOT, "%s: %.0f MB%n", what, bytes / 1e6);
  }

  /** Runs the program on both nodes, and gives the variables that a further step has. */
  private Map<String, String> run(String image) {
    String yaml =
        """
        resources: {nodes: 2, tasksPerNode: 1}
        container: IMAGE
        steps:
          - {command: solver, mpi: openmpi, launcher: srun, stdout: ranks}
          - {command: [uname, -n], launcher: srun, container: {image: IMAGE, uts: host}, stdout: nodes}
          - {command: [jq, -n, "6 * 7"], launcher: none, stdout: answer}
          - {command: env, launcher: none, stdout: variables}
        """;
    JobSpec job =
        SpecFiles.create().parseJob("solver.yaml", yaml.replace("IMAGE", "\"" + image + "\""));
    bed.run("rm", "-f", "ranks", "nodes", "answer", "variables").succeeded();
    String id =
        bed.sbatch(
            Slurm.create().batch(job).main().text(),
            "--output=log",
            "--export=ALL,PATH=" + BedCli.PATH);
    assertThat(bed.awaitSlurm(id)).as(() -> bed.read("log")).isEqualTo("COMPLETED 0:0");
    assertThat(bed.read("ranks").lines())
        .containsExactlyInAnyOrder(
            "hello from rank 0 of 2, sum 3", "hello from rank 1 of 2, sum 3");
    assertThat(bed.read("nodes").lines()).containsExactlyInAnyOrder("amd1", "nv1");
    assertThat(bed.read("answer")).isEqualTo("42\n");
    return table(bed.read("variables"), "=");
  }

  private void compareVariables(
      Map<String, String> podman, Map<String, String> docker, Map<String, String> apptainer) {
    Map<String, String> own = without(PODMANS_VARIABLES, podman);
    assertThat(own)
        .containsEntry("SOLVER_MODE", "fast & exact")
        .containsKeys("PATH", "CONDA_PREFIX");
    assertThat(without(PODMANS_VARIABLES, docker)).isEqualTo(own);
    // Apptainer also passes the job's variables in, so a run without those shows any surplus.
    assertThat(apptainer).containsAllEntriesOf(own);
    Outcome clean =
        bed.run(
            "env", "PATH=" + BedCli.PATH, "apptainer", "exec", "--cleanenv", "solver.sif", "env");
    assertThat(without(APPTAINERS_VARIABLES, table(clean.succeeded(), "="))).isEqualTo(own);
  }

  /** Each path with its owner, and then its mode, link target and checksum. */
  private Map<String, String> files(String image) throws IOException {
    String script = Files.readString(OfflineMirror.SCRIPTS.resolve("list-files.sh"));
    String listing = bed.runAsRoot("bash", "-c", script, "bash", image).succeeded();
    return without(UNEQUAL_FILES, table(listing, "\t"));
  }

  private static void compareFiles(
      Map<String, String> podman, Map<String, String> docker, Map<String, String> apptainer) {
    assertThat(podman)
        .containsKey("/usr/local/conda/bin/jq")
        .doesNotContainKeys("/usr/bin/gcc", "/usr/bin/cmake", "/tmp/cmake");
    assertThat(podman.get("/usr/local/bin/solver")).matches("0:0\t-rwxr-xr-x \t[0-9a-f]{64}");
    assertThat(differences(podman, docker, String::equals)).isEmpty();
    // Without privileges, Apptainer gives all files of the base to root.
    BiPredicate<String, String> alike =
        (wanted, found) -> found.equals(wanted) || found.equals(wanted.replaceFirst("\\S+", "0:0"));
    assertThat(differences(podman, apptainer, alike)).isEmpty();
    System.out.println("equal paths: " + podman.size());
  }

  private static List<String> differences(
      Map<String, String> one, Map<String, String> other, BiPredicate<String, String> alike) {
    return Stream.concat(one.keySet().stream(), other.keySet().stream())
        .distinct()
        .filter(path -> !alike.test(one.getOrDefault(path, ""), other.getOrDefault(path, "")))
        .map(path -> path + ": " + one.get(path) + " and " + other.get(path))
        .toList();
  }

  private static Map<String, String> without(Pattern keys, Map<String, String> table) {
    Map<String, String> rest = new TreeMap<>(table);
    rest.keySet().removeIf(keys.asMatchPredicate());
    return rest;
  }

  private static Map<String, String> table(String text, String separator) {
    Map<String, String> table = new TreeMap<>();
    text.lines()
        .map(line -> line.split(separator, 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> table.put(pair[0], pair[1]));
    return table;
  }
}
