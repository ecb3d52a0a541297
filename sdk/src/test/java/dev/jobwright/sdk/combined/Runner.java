package dev.jobwright.sdk.combined;

import static dev.jobwright.sdk.combined.TrialBuilder.quoted;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.combined.Feature.Library;
import dev.jobwright.sdk.combined.Feature.SiteFile;
import dev.jobwright.sdk.combined.Mismatch.Aspect;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import dev.jobwright.testsupport.Userland;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;

/** Runs trials on the test bed, each in a directory of its own. Thread-safe. */
final class Runner {
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final TestBed bed;
  private final Transport loginNode;
  private final Map<Cluster, Site> probed = new EnumMap<>(Cluster.class);

  Runner(TestBed bed) {
    this.bed = bed;
    String variable = Trial.FROM_SUBMITTER.getKey() + "=" + Trial.FROM_SUBMITTER.getValue();
    String testbed = Project.root().resolve("testbed/testbed").toString();
    this.loginNode =
        Transport.here()
            .through(List.of(testbed, "run", "env", variable, "XDG_STATE_HOME=" + bed.directory()))
            .withPolling(Duration.ofSeconds(1), Duration.ofSeconds(2));
    Userland.install(bed);
    buildProbes();
    for (Cluster cluster : Cluster.values()) {
      probed.put(
          cluster,
          provider(cluster).probe().map(probe -> probe.apply(loginNode)).orElse(Site.unknown()));
    }
  }

  Verdict run(Trial trial) throws InterruptedException {
    Site site =
        trial.combination().has(SiteFile.PROBED) ? probed.get(trial.cluster()) : Site.unknown();
    String directory = bed.directory().resolve(trial.job().name()).toString();
    prepare(trial, directory);
    SubmittedJob submitted;
    try {
      submitted =
          provider(trial.cluster())
              .connect(site, Templates.standard(), loginNode.in(directory))
              .submit(trial.job());
    } catch (RefusedException refused) {
      return Verdict.refused(refused.errors());
    }
    if (submitted.warnings().stream().anyMatch(Aspect.AT_ONCE::isForetoldBy)) {
      // A step would wait in vain for one that starts after it.
      bed.run(
              "touch \"$(dirname %s)\"/impatient"
                  .formatted(quoted(directory + "/" + trial.probe())),
              List.of("bash"))
          .succeeded();
    }
    JobStatus end = await(submitted);
    String log = end.succeeded() ? submitted.stdout() : "";
    List<Mismatch> mismatches =
        new ArrayList<>(
            Oracle.judge(trial, new Observed(end.state(), directory, log, filesIn(directory))));
    mismatches.addAll(
        LineWidth.judge(Renderer.at(site).render(trial.job(), trial.cluster().target)));
    Verdict verdict = Verdict.of(mismatches, submitted.warnings());
    return verdict.kind() == Verdict.Kind.WRONG
        ? verdict.with(account(submitted, end, directory))
        : verdict;
  }

  private static SchedulerProvider provider(Cluster cluster) {
    return Services.schedulers().stream()
        .filter(provider -> provider.id().equals(cluster.id))
        .findAny()
        .orElseThrow();
  }

  private void buildProbes() {
    Path source =
        Project.root().resolve("sdk/src/test/resources/dev/jobwright/sdk/combined/probe.c");
    bed.write("probe.c", Processes.read(source));
    bed.run("gcc", "-static", "-s", "probe.c", "-o", probe(Library.NONE)).succeeded();
    bed.run("mpicc.openmpi", "-DWITH_MPI", "probe.c", "-o", probe(Library.OPEN_MPI)).succeeded();
    bed.run("mpicc.mpich", "-DWITH_MPI", "probe.c", "-o", probe(Library.MPICH)).succeeded();
  }

  private String probe(Library library) {
    return bed.directory().resolve("probe-" + library).toString();
  }

  /** A shell makes the files, since this JVM's locale may not hold their names. */
  private void prepare(Trial trial, String directory) {
    StringBuilder script =
        new StringBuilder("place() { mkdir -p \"${1%/*}\"; \"${@:2}\" \"$1\"; }\n");
    script.append("write() { printf %s \"$1\" >\"$2\"; }\n");
    String probe = probe(trial.combination().get(Library.class));
    script.append(
        "place %s ln %s\n".formatted(quoted(directory + "/" + trial.probe()), quoted(probe)));
    trial
        .files()
        .forEach(
            (path, content) ->
                script.append(
                    "place %s write %s\n"
                        .formatted(quoted(directory + "/" + path), quoted(content))));
    bed.run(script.toString(), List.of("bash", "-e")).succeeded();
  }

  private Map<String, String> filesIn(String directory) {
    String script =
        """
        find "$1" -name .jobwright -prune -o -type f ! -name probe -printf '%P\\0' \\
          -exec bash -c 'printf "%s\\0" "$(<"$0")"' {} \\;
        """;
    String[] fields = bed.run("bash", "-c", script, "-", directory).succeeded().split("\0", -1);
    Map<String, String> files = new HashMap<>();
    for (int i = 0; i + 1 < fields.length; i += 2) {
      files.put(fields[i], fields[i + 1]);
    }
    return files;
  }

  /** The job's last status. One that is held or does not end is cancelled. */
  private static JobStatus await(SubmittedJob submitted) throws InterruptedException {
    CompletableFuture<JobStatus> stuck = new CompletableFuture<>();
    try {
      JobStatus end =
          submitted.await(
              PATIENCE,
              status -> {
                if (status.state() == JobState.HELD && stuck.complete(status)) {
                  submitted.cancel();
                }
              });
      return stuck.getNow(end);
    } catch (TimeoutException e) {
      JobStatus last = submitted.status();
      submitted.cancel();
      return last;
    }
  }

  private static String account(SubmittedJob submitted, JobStatus end, String directory) {
    String printed;
    try {
      printed = (submitted.stdout() + submitted.stderr()).replaceAll("(?m)^probe .*\n", "");
    } catch (SchedulerException e) {
      printed = e.getMessage() + "\n";
    }
    return "%s in %s: %s\n%s".formatted(submitted.id(), directory, end.summary(), printed);
  }
}
