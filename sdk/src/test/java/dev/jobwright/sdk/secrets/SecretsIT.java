package dev.jobwright.sdk.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.condor.CondorScheduler;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.SlurmScheduler;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Jobs get made-up secrets, and the whole test bed is searched for them while the programs run and
 * after they have ended. The submitter has the secret exported too, as many users do.
 */
class SecretsIT {
  private static final String PODMAN = "image: localhost/busybox, entrypoint: ''";
  private static final String APPTAINER = "image: /opt/images/busybox";

  private final TestBed bed = TestBed.open();
  private final String secret = "secret" + UUID.randomUUID();
  private final String control = "control" + UUID.randomUUID();
  private final String containerValue = "inside" + UUID.randomUUID();
  private final String fileName = ".token-" + bed.directory().getFileName();

  /** What each program runs after its work, so that it can be found and let go. */
  private final String pause = "sleep " + ThreadLocalRandom.current().nextInt(100_000, 999_999);

  private final Map<JobId, Started> jobs = new LinkedHashMap<>();
  private String fingerprint = "";

  private record Started(Scheduler scheduler, int programs) {}

  @BeforeEach
  void prepare() {
    bed.write("values", String.join("\n", secret, control, containerValue) + "\n");
    bed.write(
        "search.sh", ResourceFiles.of(SecretsIT.class::getResourceAsStream).text("search.sh"));
    bed.write(
        "fingerprint",
        Processes.read(Project.example("secrets/fingerprint")) + pause + " || true\n");
    // As Windows' Notepad saves it.
    bed.run("\uFEFF" + secret + "\r\n", List.of("sh", "-c", "umask 077; cat >~/" + fileName))
        .succeeded();
    fingerprint = bed.run(secret, List.of("sha256sum")).succeeded().substring(0, 12);
  }

  @AfterEach
  void tidy() {
    jobs.forEach((id, job) -> job.scheduler().cancel(List.of(id)));
    bed.run("sh", "-c", "rm ~/" + fileName);
  }

  @Test
  void theExamplesSecretIsFoundNowhere() {
    String example =
        Processes.read(Project.example("secrets/use-token.yaml"))
            .replace(".api-token", fileName)
            .replace("docker.io/library/busybox, engine", "/opt/images/busybox, engine")
            .replace("docker.io/library/", "localhost/");
    for (String on : List.of("local", "slurm", "condor")) {
      assertThat(start(on, 3, example).warnings())
          .noneMatch(found -> found.severity() == Diagnostic.Severity.WARNING);
    }

    for (int step = 0; step < 3; step++) {
      assertThat(placesOf(secret, searchWhileRunning(3))).containsExactly(ownFile());
    }

    assertAllGotTheSecret();
  }

  @Test
  void norIsItUnderLaunchersInWholeJobsOrWhereFilesAreMoved() {
    String own = ", env: {OWN: " + containerValue + ", HOME: /" + containerValue + "}}";
    String twoNodes = "resources: {nodes: 2, tasks: 2, memory: 500M}, inheritEnv: false, ";
    String traced = "setup: [{shell: set -x}], ";
    start(
        "slurm",
        10,
        job(
            twoNodes
                + traced
                + "steps: ["
                + step("launcher: srun, container: {" + PODMAN + own)
                + step("launcher: srun, container: {" + APPTAINER + own)
                + step("launcher: srun, container: {engine: singularity, " + APPTAINER + own)
                + step("launcher: mpirun, mpi: mpich")
                + step("launcher: mpirun, mpi: openmpi, launcherOptions: [--bind-to, none]")
                + "]"));
    String command = "command: [./fingerprint, x], ";
    start(
        "local",
        1,
        job(command + traced + "container: {scope: job, image: localhost/busybox" + own));
    start("local", 1, job(command + traced + "container: {" + APPTAINER + own));
    start("local", 1, "{" + command + "inheritEnv: false, secrets: {API_TOKEN: {env: my_token}}}");
    String moved = "condor: {transfer: always, attributes: {WantOwnFileSystem: true}}, ";
    start("condor", 1, job(command + moved + "container: {" + APPTAINER + "}"));
    start("condor", 1, job("shell: ': \"$API_TOKEN\"; ./fingerprint x'"));
    Scheduler condor = scheduler("condor");
    SubmittedWorkflow workflow =
        condor.submit(
            SpecFiles.create()
                .parseWorkflow(
                    "flow.yaml",
                    "{kind: workflow, jobs: ["
                        + job(command + "name: a, inheritEnv: true")
                        + "]}"));
    workflow.ids().values().forEach(id -> jobs.put(id, new Started(condor, 1)));

    List<String> found = searchWhileRunning(16);

    assertThat(placesOf(secret, found)).containsExactly(ownFile());
    assertThat(placesOf(containerValue, found)).isNotEmpty().doesNotContain("processes");
    assertAllGotTheSecret();
  }

  /** The control: a value that is given in the usual ways is found in each kind of place. */
  @Test
  void theSearchFindsWhatIsThere() {
    String env = "env: {PLAIN: " + control + "}, ";
    start(
        "condor",
        1,
        job(
            "condor: {attributes: {Plain: "
                + control
                + "}}, command: [./fingerprint, "
                + control
                + "]"));
    start(
        "slurm",
        1,
        job(
            env
                + "slurm: {options: {comment: "
                + control
                + "}}, setup: [{shell: 'echo "
                + control
                + " >/local/"
                + fileName
                + "; trap \"rm /local/"
                + fileName
                + "\" EXIT'}], container: {"
                + PODMAN
                + "}, command: [./fingerprint, x]"));

    assertThat(placesOf(control, searchWhileRunning(2)))
        .contains("processes", "ads", "slurm", "inspect")
        .anyMatch(place -> place.startsWith("/var/spool/slurm/"))
        .anyMatch(place -> place.endsWith("/job_queue.log"))
        .anyMatch(place -> place.endsWith("/config.json"))
        .anyMatch(place -> place.endsWith("/root/local/" + fileName))
        .anyMatch(place -> place.contains("/.jobwright/"));
    assertAllGotTheSecret();
  }

  /** This JVM has TESTBED_HOME, and the login on the host has not. */
  @Test
  void aVariableOfThisProcessCrossesSshToAJobThatInheritsNothing() throws Exception {
    Transport host =
        Transport.here()
            .through(bed.entrance(false))
            .overSsh("head", List.of())
            .in(bed.directory().toString());
    String yaml =
        "{inheritEnv: false, secrets: {T: {env: TESTBED_HOME}}, launcher: srun, command: [printenv,"
            + " T]}";

    SubmittedJob job =
        SlurmScheduler.create().via(host).submit(SpecFiles.create().parseJob("job.yaml", yaml));

    assertThat(job.warnings()).map(Diagnostic::field).contains("secrets.T");
    assertThat(job.await(Duration.ofMinutes(4)).succeeded()).isTrue();
    assertThat(job.stdout()).isEqualTo(System.getenv("TESTBED_HOME") + "\n");
  }

  private String job(String keys) {
    return "{secrets: {API_TOKEN: {file: '${HOME}/" + fileName + "'}}, " + keys + "}";
  }

  private static String step(String keys) {
    return "{command: [./fingerprint, x], parallel: true, " + keys + "}, ";
  }

  private String ownFile() {
    return "/home/tester/" + fileName;
  }

  private SubmittedJob start(String on, int programs, String yaml) {
    JobSpec job = SpecFiles.create().parseJob("job.yaml", yaml);
    Scheduler scheduler = scheduler(on);
    SubmittedJob submitted = scheduler.submit(job);
    jobs.put(submitted.id(), new Started(scheduler, programs));
    return submitted;
  }

  private Scheduler scheduler(String name) {
    String exports =
        "API_TOKEN=$(head -n 1 \"$0/values\"); export API_TOKEN XDG_STATE_HOME=$0; "
            + (name.equals("local") ? "export my_token=$API_TOKEN; " : "")
            + "exec \"$@\"";
    String folder = bed.directory().toString();
    Transport host =
        Transport.here()
            .through(Copies.plusAll(bed.entrance(false), List.of("sh", "-c", exports, folder)))
            .in(folder);
    return switch (name) {
      case "slurm" -> SlurmScheduler.create().via(host);
      case "condor" -> CondorScheduler.create().via(host);
      default -> LocalScheduler.create().via(host);
    };
  }

  /** Searches once so many programs have done their work, and then lets them end. */
  private List<String> searchWhileRunning(int programs) {
    List<String> waiting = new ArrayList<>();
    TestBed.await(
        programs + " programs",
        () -> {
          waiting.clear();
          waiting.addAll(bed.run("pgrep", "-xf", pause).out().lines().toList());
          return waiting.size() == programs || hasAnyEnded();
        });
    assertThat(waiting).as(this::logs).hasSize(programs);
    List<String> found = search();
    bed.run("", Copies.plusAll(List.of("kill"), waiting)).succeeded();
    return found;
  }

  private boolean hasAnyEnded() {
    return jobs.entrySet().stream().anyMatch(job -> handle(job.getKey()).status().isFinal());
  }

  private SubmittedJob handle(JobId id) {
    return SubmittedJob.of(jobs.get(id).scheduler(), id, List.of());
  }

  private String logs() {
    StringBuilder logs = new StringBuilder();
    for (JobId id : jobs.keySet()) {
      logs.append(handle(id).status()).append('\n');
      if (handle(id).status().isFinal()) {
        logs.append(handle(id).stdout()).append(handle(id).stderr());
      }
    }
    return logs.toString();
  }

  private List<String> search() {
    return bed.runAsRoot(bed.directory() + "/search.sh", bed.directory().toString())
        .succeeded()
        .lines()
        .toList();
  }

  private static List<String> placesOf(String value, List<String> found) {
    return found.stream()
        .filter(line -> line.startsWith(value + " "))
        .map(line -> line.substring(value.length() + 1))
        .toList();
  }

  private void assertAllGotTheSecret() {
    jobs.forEach(
        (id, job) -> {
          assertThat(handle(id).future())
              .succeedsWithin(Duration.ofMinutes(4))
              .matches(status -> status.succeeded(), "succeeded");
          assertThat(handle(id).stdout().lines().filter(line -> line.endsWith(": " + fingerprint)))
              .as(this::logs)
              .hasSize(job.programs());
        });
    jobs.clear();
    assertThat(placesOf(secret, search())).containsExactly(ownFile());
  }
}
