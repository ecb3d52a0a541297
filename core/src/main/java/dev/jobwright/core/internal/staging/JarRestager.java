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
import dev.jobwright.core.internal.model.StagedJars;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.staging.GivenClassPaths.Given;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gives the Java steps of a resumed run their classes as they are now, if they are all here. */
public final class JarRestager implements AutoCloseable {
  private final JarStore store;
  private final GivenClassPaths given;
  private final WorkFolder work = new WorkFolder();
  private final Map<List<String>, List<Jar>> byClassPath = new HashMap<>();
  private final Map<List<Jar>, List<String>> sent = new HashMap<>();
  private final Set<Diagnostic> notes = new LinkedHashSet<>();

  public JarRestager(Transport host, GivenClassPaths given) {
    this.store = new JarStore(host);
    this.given = given;
  }

  public static boolean hasJars(JobSpec job) {
    return job.steps().stream().anyMatch(step -> withJars(step).isPresent());
  }

  public JobSpec stageAgain(JobSpec job) {
    if (!hasJars(job)) {
      return job;
    }
    List<Step> steps = new ArrayList<>();
    for (Step step : job.steps()) {
      Optional<Given> first = given.of(job, steps.size());
      steps.add(
          withJars(step).map(main -> step.toBuilder().java(now(main, first)).build()).orElse(step));
    }
    return job.toBuilder().steps(steps).build();
  }

  /** Says of each main class whether it has changed, or could not be read again. */
  public List<Diagnostic> notes() {
    return List.copyOf(notes);
  }

  private static Optional<JavaMain> withJars(Step step) {
    return step.javaMain().filter(main -> !main.classPath().isEmpty());
  }

  private JavaMain now(JavaMain staged, Optional<Given> first) {
    if (first.isEmpty()) {
      return asBefore(staged, "the run does not say where they came from");
    }
    try {
      List<Jar> jars =
          byClassPath.computeIfAbsent(first.get().entries(), entries -> JarList.of(entries, work));
      List<String> names = jars.stream().map(Jar::name).toList();
      if (names.equals(staged.classPath().stream().map(StagedJars::nameOf).toList())) {
        return staged;
      }
      if (!staged.release().equals(first.get().release())) {
        // Only a class that was in the jars raises the release, so the node is not to supply it.
        JavaMain unused = MainClass.checked(JavaMain.of(staged.mainClass()), jars);
      }
      JavaMain main = MainClass.checked(first.get().unstaged(staged), jars);
      List<String> paths = sent.computeIfAbsent(jars, this::send);
      note(
          "the class path of " + main.mainClass() + " has changed, and runs as it is now",
          "submit the run anew if what has succeeded needs the new classes too");
      return main.withClassPath(paths);
    } catch (RefusedException e) {
      return asBefore(staged, e.errors().get(0).message());
    }
  }

  private List<String> send(List<Jar> jars) {
    List<String> names = jars.stream().map(Jar::name).toList();
    JarStore.Found found = store.find(names, /* dryRun= */ false);
    List<Jar> absent = jars.stream().filter(jar -> found.absent().contains(jar.name())).toList();
    if (absent.stream().anyMatch(jar -> jar.file().isEmpty())) {
      throw Require.refusal(
          RunCode.MISSING_FILE, "", "one of its jars is not on this machine", "build it");
    }
    if (!absent.isEmpty()) {
      store.add(absent, work);
    }
    return new StagedJars(found.folder(), names).paths();
  }

  private JavaMain asBefore(JavaMain staged, String reason) {
    note(
        staged.mainClass() + " runs with the classes that were staged before, since " + reason,
        "to run changed classes, build them where they were at the submission, and resume from"
            + " that machine");
    return staged;
  }

  private void note(String message, String remedy) {
    notes.add(
        Finding.of(Diagnostic.Severity.NOTE, RunCode.RESUME, "java.classPath", message, remedy));
  }

  @Override
  public void close() {
    work.close();
  }
}
