package dev.jobwright.sdk.combined;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Mount;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Word;
import dev.jobwright.core.run.JobState;
import dev.jobwright.sdk.combined.Cluster.Allocation;
import dev.jobwright.sdk.combined.Mismatch.Aspect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Compares what came of a job with what its {@link JobSpec} says. */
final class Oracle {
  private final Trial trial;
  private final JobSpec job;
  private final Observed observed;
  private final List<Mismatch> mismatches = new ArrayList<>();

  private Oracle(Trial trial, Observed observed) {
    this.trial = trial;
    this.job = trial.job();
    this.observed = observed;
  }

  static List<Mismatch> judge(Trial trial, Observed observed) {
    Oracle oracle = new Oracle(trial, observed);
    oracle.checkJob();
    return oracle.mismatches.stream().distinct().toList();
  }

  private void checkJob() {
    expect(Aspect.END, "the state", JobState.SUCCEEDED, observed.end());
    if (!mismatches.isEmpty()) {
      return;
    }
    List<ProbeReport> logged = new ArrayList<>(ProbeReport.allIn(observed.log()));
    for (String index : indices()) {
      List<ProbeReport> withOwnGpus = new ArrayList<>();
      for (int number = 0; number < job.steps().size(); number++) {
        Expected expected = new Expected(job, job.steps().get(number), index);
        List<ProbeReport> tasks = reportsOf(number, expected);
        checkStep(expected, tasks);
        checkOutputs(expected);
        logged.removeAll(tasks);
        if (expected.hasShare() && expected.step().resources().gpus().isPresent()) {
          withOwnGpus.addAll(tasks);
          boolean apart = new GpuOracle(trial.cluster(), expected).areApart(withOwnGpus);
          expect(Aspect.GPU_SHARES, "parallel steps have GPUs of their own", true, apart);
        }
      }
    }
    expect(Aspect.ARGUMENTS, "reports of no step", List.of(), logged);
  }

  private List<String> indices() {
    if (job.array().isEmpty() && job.rows().isEmpty()) {
      return List.of("");
    }
    IntStream all = IntStream.range(0, job.rows().size());
    return job.array().map(ArraySpec::indices).orElse(all).mapToObj(Integer::toString).toList();
  }

  /** Takes a step's reports from the place where the job says that they are. */
  private List<ProbeReport> reportsOf(int number, Expected expected) {
    List<String> label = List.of("step=" + number, "index=" + expected.index());
    return expected
        .step()
        .stdout()
        .map(expected::inStepDirectory)
        .or(() -> job.stdout().map(expected::inJobDirectory))
        .map(observed::reportsIn)
        .orElseGet(() -> ProbeReport.allIn(observed.log()))
        .stream()
        .filter(report -> report.all("argument").containsAll(label))
        .toList();
  }

  private void checkStep(Expected expected, List<ProbeReport> tasks) {
    List<String> ranks = IntStream.range(0, expected.tasks()).mapToObj(Integer::toString).toList();
    // No warning excuses a step that did not run.
    Aspect ofRanks = expected.step().mpi().isPresent() ? Aspect.WORLD : Aspect.TASKS;
    Aspect aspect = tasks.isEmpty() ? Aspect.END : ofRanks;
    expect(aspect, "the ranks", ranks, tasks.stream().map(ProbeReport::rank).sorted().toList());
    long nodes = tasks.stream().map(ProbeReport::node).distinct().count();
    expected
        .nodes()
        .ifPresent(
            count ->
                expect(Aspect.NODES, "the nodes", (long) Math.min(count, ranks.size()), nodes));
    new GpuOracle(trial.cluster(), expected).judge(tasks).ifPresent(mismatches::add);
    for (ProbeReport task : tasks) {
      List<String> arguments = expected.arguments(task.rank());
      expect(Aspect.ARGUMENTS, "the arguments", arguments, task.all("argument"));
      if (expected.step().mpi().isPresent()) {
        expect(Aspect.WORLD, "the world", Integer.toString(expected.tasks()), task.get("world"));
      }
      if (expected.step().parallel()) {
        expect(Aspect.AT_ONCE, "met the other step", "1", task.get("met"));
      }
      expect(
          Aspect.CONTAINER, "the container", kindOf(expected.container()), task.get("container"));
      checkVariables(expected, task);
      checkDirectory(expected, task.get("directory"));
      checkCpus(expected, task);
      checkInputs(expected, arguments, task);
    }
  }

  private static String kindOf(Optional<ContainerSpec> container) {
    return container
        .flatMap(ContainerSpec::engine)
        .map(engine -> engine == ContainerSpec.Engine.PODMAN ? "podman" : "other")
        .orElse("none");
  }

  private void checkVariables(Expected expected, ProbeReport task) {
    Map<String, String> seen = task.variables();
    seen.keySet().removeIf(name -> !name.startsWith("PROBE_"));
    // Unless the job forbids it, schedulers and engines may pass on more than is promised.
    if (job.inheritEnv().orElse(true)
        && !expected.variables().containsKey(Trial.FROM_SUBMITTER.getKey())) {
      seen.remove(Trial.FROM_SUBMITTER.getKey(), Trial.FROM_SUBMITTER.getValue());
    }
    expect(Aspect.VARIABLES, "the variables", expected.variables(), seen);
  }

  private void checkDirectory(Expected expected, String seen) {
    String inScratch =
        expected.step().workdir().map(folder -> "/" + expected.value(folder)).orElse("");
    boolean moved =
        trial.cluster().allocation == Allocation.SLOT
            && !seen.startsWith(observed.directory())
            && seen.endsWith(inScratch);
    if (!moved) {
      String wanted = observed.directory() + "/" + expected.inStepDirectory(Word.text(""));
      expect(Aspect.DIRECTORY, "the directory", wanted, seen + "/");
    }
  }

  private void checkCpus(Expected expected, ProbeReport task) {
    int wanted = job.resources().cpusPerTask().orElse(1);
    int possible = Math.min(wanted, Runtime.getRuntime().availableProcessors());
    expect(
        Aspect.CPUS,
        "the CPUs to run on",
        possible,
        Math.min(possible, Integer.parseInt(task.get("cpus"))));
    // The test bed's Slurm confines no task, so its word is all there is.
    if (expected.step().launcher() == Launcher.SRUN) {
      String told = task.variable("SLURM_CPUS_PER_TASK").orElse("1");
      expect(Aspect.CPUS, "the CPUs from Slurm", Integer.toString(wanted), told);
    }
  }

  private void checkInputs(Expected expected, List<String> arguments, ProbeReport task) {
    List<String> contents =
        arguments.stream()
            .filter(argument -> argument.startsWith("read="))
            .map(argument -> contentOf(expected, argument.substring("read=".length())))
            .toList();
    expect(Aspect.FILES, "the inputs", contents, task.all("read"));
    if (arguments.contains("stdin")) {
      String content = contentOf(expected, expected.value(expected.step().stdin().orElseThrow()));
      expect(Aspect.FILES, "the standard input", content, task.get("stdin"));
    }
  }

  private String contentOf(Expected expected, String path) {
    String file = expected.inStepDirectory(Word.text(path));
    for (Mount mount : expected.container().map(ContainerSpec::mounts).orElse(List.of())) {
      String target = expected.value(mount.target());
      if (path.startsWith(target)) {
        file = expected.sourceOf(mount) + path.substring(target.length());
      }
    }
    return trial.files().get(file.replaceAll("(?<![^/])(\\./|[^/]+/\\.\\./)", ""));
  }

  private void checkOutputs(Expected expected) {
    for (OutputFile output : job.outputFiles()) {
      String path = expected.inJobDirectory(output.destination().orElse(output.path()));
      expect(
          Aspect.FILES,
          path + " has content",
          true,
          !observed.files().getOrDefault(path, "").isEmpty());
    }
  }

  private void expect(Aspect aspect, String what, Object wanted, Object seen) {
    if (!wanted.equals(seen)) {
      mismatches.add(new Mismatch(aspect, what + ": expected " + wanted + ", got " + seen));
    }
  }
}
