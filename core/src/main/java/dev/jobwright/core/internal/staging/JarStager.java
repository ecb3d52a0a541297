package dev.jobwright.core.internal.staging;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JavaMain;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.classpath.Jar;
import dev.jobwright.core.internal.classpath.JarList;
import dev.jobwright.core.internal.classpath.MainClass;
import dev.jobwright.core.internal.classpath.WorkFolder;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.util.CallerClassPath;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Stages the class paths of one submission. Each is read once, however many steps have it. */
final class JarStager implements AutoCloseable {
  /** Applies a check to each job of the submission, and throws if it finds an error. */
  interface EachJob {
    void check(Consumer<JobSpec> check);
  }

  private record Checked(JavaMain main, List<Jar> jars) {}

  private final JarStore store;
  private final WorkFolder work = new WorkFolder();
  private final Map<List<String>, List<Jar>> byClassPath = new HashMap<>();
  private final Map<JavaMain, Checked> checked = new HashMap<>();
  private final Map<String, Jar> byName = new LinkedHashMap<>();
  private JarStore.Found found = new JarStore.Found("", Set.of());

  JarStager(Transport host) {
    this.store = new JarStore(host);
  }

  /** Sends what the host lacks, unless a job is refused or this is a dry run. */
  void stage(EachJob jobs, boolean dryRun) {
    jobs.check(job -> check(job, this::read));
    if (byName.isEmpty()) {
      return;
    }
    found = store.find(byName.keySet(), dryRun);
    jobs.check(job -> check(job, this::checkOnHost));
    List<Jar> absent =
        byName.values().stream().filter(jar -> found.absent().contains(jar.name())).toList();
    if (!dryRun && !absent.isEmpty()) {
      store.add(absent, work);
    }
  }

  /** One of the jobs, naming the host's copies. */
  JobSpec rewritten(JobSpec job) {
    return job.toBuilder().steps(job.steps().stream().map(this::rewritten).toList()).build();
  }

  private Step rewritten(Step step) {
    if (step.javaMain().isEmpty()) {
      return step;
    }
    Checked own = Objects.requireNonNull(checked.get(step.javaMain().get()));
    List<String> paths = own.jars().stream().map(jar -> found.folder() + "/" + jar.name()).toList();
    return step.toBuilder().java(own.main().withClassPath(paths)).build();
  }

  private static void check(JobSpec job, BiConsumer<JavaMain, Report> check) {
    Report report = new Report(job);
    for (int i = 0; i < job.steps().size(); i++) {
      String prefix = Jobs.stepField(i);
      Report ofStep = new Report();
      job.steps().get(i).javaMain().ifPresent(main -> check.accept(main, ofStep));
      ofStep
          .diagnostics()
          .forEach(one -> report.add(Finding.from(one).about(prefix + one.field())));
    }
    report.orThrow();
  }

  /** What is copied for a step. */
  static List<String> entriesOf(JavaMain main) {
    return main.classPath().isEmpty() && main.nodeClassPath().isEmpty()
        ? CallerClassPath.ofThread()
        : main.classPath();
  }

  private void read(JavaMain main, Report report) {
    List<String> entries = entriesOf(main);
    String field = "java.classPath";
    try {
      List<Jar> jars = byClassPath.computeIfAbsent(entries, same -> JarList.of(entries, work));
      field = "java.main";
      checked.computeIfAbsent(main, same -> new Checked(MainClass.checked(main, jars), jars));
      jars.forEach(jar -> byName.merge(jar.name(), jar, Jar::orWithFile));
    } catch (RefusedException e) {
      for (Diagnostic one : e.diagnostics()) {
        report.add(Finding.from(one).about(field));
      }
    }
  }

  private void checkOnHost(JavaMain main, Report report) {
    List<Jar> jars = Objects.requireNonNull(checked.get(main)).jars();
    if (!jars.isEmpty() && (found.folder() + store.host().directory()).contains(":")) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          "java.classPath",
          "the host's directory has a colon in its path, where a JVM would split the class path",
          "submit from another directory");
    }
    jars.stream()
        .map(Jar::name)
        .filter(found.absent()::contains)
        .filter(name -> Objects.requireNonNull(byName.get(name)).file().isEmpty())
        .findFirst()
        .ifPresent(
            name ->
                report.error(
                    RunCode.MISSING_FILE,
                    "java.classPath",
                    "the staged jar "
                        + name
                        + " is not in "
                        + found.folder()
                        + " on "
                        + store.host(),
                    "submit the job with its original class path"));
  }

  @Override
  public void close() {
    work.close();
  }
}
