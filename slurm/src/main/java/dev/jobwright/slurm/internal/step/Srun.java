package dev.jobwright.slurm.internal.step;

import dev.jobwright.core.Binding;
import dev.jobwright.core.Checkpoint;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.Tasks;
import dev.jobwright.core.internal.launch.TorchrunLayer;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.SiteRules;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.slurm.SlurmStep;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.OptionList;
import dev.jobwright.slurm.internal.option.VersionChecks;
import dev.jobwright.slurm.internal.request.Request;
import dev.jobwright.slurm.internal.request.ResourceOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;

/** Starts a step with {@code srun}, on the whole allocation or a part of it. */
final class Srun {
  private static final class Fixed {
    static final ShellFunction WITH_RANK_STATUS =
        ShellFunction.load(
            ResourceFiles.of(file -> Srun.class.getResourceAsStream(file)), "with_rank_status");
    static final ShellFunction UNLESS_A_TASK_FAILS =
        ShellFunction.load(
            ResourceFiles.of(file -> Srun.class.getResourceAsStream(file)), "unless_a_task_fails");
  }

  private final StepContext step;
  private final Request request;
  private final List<Request.Component> components;
  private final LauncherOptions given;
  private final OptionList options;

  /** Whether the tasks are torchrun's agents: see {@link TorchrunAgents}. */
  private final boolean startsAgents;

  /** The job's variables that srun would read as options, and that do not hold for this step. */
  private final Set<String> unset = new TreeSet<>();

  private Srun(StepContext step, Request request) {
    this.step = step;
    this.request = request;
    this.components = components(step, request);
    this.startsAgents = TorchrunLayer.isUsedBy(step);
    this.given = new LauncherOptions(step);
    this.options = new OptionList(Jobs.stepField(step.index()), step.report());
  }

  static Launch launch(StepContext step, Request request, Optional<String> pmi) {
    return new Srun(step, request).launch(pmi);
  }

  private Launch launch(Optional<String> pmi) {
    addHetGroup(step, request.components().size(), options);
    addResources();
    if (needsEnvironment(step, request)) {
      options.add("export", "ALL", "env");
    }
    Binding binding = step.step().binding();
    options.addIfPresent("cpu-bind", SiteBinding.cpuBind(step, request), "bind.cpu");
    options.addIfPresent("gpu-bind", binding.gpu().map(gpu -> Spelling.of(gpu.name())), "bind.gpu");
    options.addIfPresent("mpi", pmi, "pmi");
    boolean hasSeveralTasks = request.components().size() > 1 || step.tasks().orElse(2) > 1;
    // Ranks wait for one that has died until the time limit. Other tasks are independent.
    boolean endsTogether =
        (startsAgents
                || step.runningMpi().isPresent()
                || pmi.filter(name -> !name.equals("none")).isPresent())
            && hasSeveralTasks;
    if (endsTogether && !given.has("kill-on-bad-exit")) {
      options.add("kill-on-bad-exit", "1", "launcherOptions");
    }
    given.check(options);
    VersionChecks.check(request.site(), options);

    List<Word> words = new ArrayList<>(Words.texts("srun"));
    if (givesAgentsAll()) {
      words.addAll(TorchrunAgents.onWholeAllocation(step, request));
    }
    options.all().forEach(option -> words.add(Word.text(option.argument())));
    if (!startsAgents) {
      if (step.runningMpi().isPresent()) {
        words.addAll(Words.texts(SiteRules.mpiOptions(step.job(), step.site(), Launcher.SRUN)));
      }
      words.addAll(step.launcherOptions());
    }
    List<String> before = unsetLines();
    Launch launch =
        new Launch(
            Launcher.SRUN,
            pmi,
            inner -> Tasks.forLauncher(inner, step).prefixed(words).plusSetup(before));
    if (!hasLogToRead() || !hasSeveralTasks) {
      return launch;
    }
    return withFailureFirst(endsTogether ? launch.and(Srun::withRankStatus) : launch);
  }

  private Launch withFailureFirst(Launch launch) {
    OptionalInt saved =
        step.job().checkpoint().map(Checkpoint::continueOn).orElse(OptionalInt.empty());
    if (saved.isEmpty()) {
      return launch;
    }
    ShellFunction function =
        Fixed.UNLESS_A_TASK_FAILS.with("SAVED_STATUS", Integer.toString(saved.getAsInt()));
    return launch.and(srun -> srun.runBy(function));
  }

  private void addResources() {
    Request.Component component = components.get(0);
    Resources part =
        step.hasOwnResources() ? StepShape.of(step, component.resources()) : Resources.none();
    ParallelSteps beside = new ParallelSteps(step, request, given);
    boolean overlaps = beside.sharesAllocation();
    // In an interactive job, the terminal's own step holds the allocation already.
    if (overlaps || request.tool() != AllocationCommand.SBATCH) {
      options.add("overlap", (String) null, "launcher");
    }
    if (overlaps) {
      // Before 22.05, --overlap shares only CPUs. This shares the job's memory in any version.
      options.add("mem", "0", "parallel");
      OldSrun.checkOverlap(step, component);
    }
    if (givesAgentsAll()) {
      ResourceOptions.addShape(part, options);
      unset.addAll(TorchrunAgents.taskShares(component));
      return;
    }
    if (!given.has("gpu-bind")) {
      OldSrun.bindGpusPerTask(step, component, options);
    }
    if (step.hasOwnResources()) {
      StepFit.check(step, part, component);
      // For a step, --exclusive means --exact. Without either, srun takes whole nodes.
      if (StepShape.isPart(step) && !StepShape.takesWholeNodes(part)) {
        options.add("exact", (String) null, "resources");
      }
      ResourceOptions.addShape(part.toBuilder().exclusive(false).build(), options);
    }
    if (components.size() == 1 || part.gpus().isPresent()) {
      StepGres gres = new StepGres(step, part, component, given);
      gres.addTo(options, request.site(), beside.dividesAllocation());
      unset.addAll(gres.variablesToUnset());
      beside.check(part, component, gres);
    }
    addCpusPerTask(part);
  }

  private boolean givesAgentsAll() {
    return startsAgents && !StepShape.isPart(step);
  }

  private void addCpusPerTask(Resources part) {
    Optional<String> cpus = components.get(0).options().value("cpus-per-task");
    if (cpus.isEmpty() || part.cpusPerTask().isPresent()) {
      return;
    }
    if (StepShape.takesWholeNodes(part)) {
      // An inherited --cpus-per-task implies --exact too.
      unset.addAll(List.of("SLURM_CPUS_PER_TASK", "SLURM_TRES_PER_TASK", "SRUN_CPUS_PER_TASK"));
    } else if (components.stream()
        .allMatch(other -> other.options().value("cpus-per-task").equals(cpus))) {
      // From 22.05 on, some versions of srun do not inherit it.
      options.add("cpus-per-task", cpus.get(), "resources.cpusPerTask");
    }
  }

  private List<String> unsetLines() {
    if (unset.isEmpty()) {
      return List.of();
    }
    List<String> lines = new ArrayList<>(List.of("unset " + String.join(" ", unset)));
    if (request.components().size() > 1) {
      for (Request.Component component : components) {
        String suffix = "_HET_GROUP_" + request.components().indexOf(component);
        unset.forEach(name -> lines.add("unset " + name + suffix));
      }
    }
    return lines;
  }

  /** Forge starts srun itself, and at a terminal there is no log. */
  private boolean hasLogToRead() {
    return request.tool() == AllocationCommand.SBATCH
        && step.step().debugger().filter(Jobs::isForge).isEmpty();
  }

  private static Command withRankStatus(Command srun) {
    return srun.runBy(Fixed.WITH_RANK_STATUS);
  }

  /** An export policy, the job's or the site's default, carries through to {@code srun}. */
  private static boolean needsEnvironment(StepContext step, Request request) {
    JobSpec job = step.job();
    return new SlurmPlatform(request).limitsExport()
        || !job.setup().isEmpty()
        || !job.env().isEmpty()
        || !job.rows().isEmpty()
        || !request.site().setup().isEmpty()
        || !step.step().env().isEmpty()
        || step.container().isPresent()
        || step.step().translation().isPresent();
  }

  /** The components on which the step runs. */
  static List<Request.Component> components(StepContext step, Request request) {
    List<Request.Component> all = request.components();
    List<Integer> chosen = chosen(step);
    if (chosen.isEmpty()) {
      return step.hasOwnResources() ? all.subList(0, 1) : all;
    }
    return chosen.get(chosen.size() - 1) >= all.size()
        ? all
        : chosen.stream().map(all::get).toList();
  }

  private static List<Integer> chosen(StepContext step) {
    return step.step().extension(SlurmStep.class).map(SlurmStep::components).orElse(List.of());
  }

  private static void addHetGroup(StepContext step, int count, OptionList options) {
    List<Integer> chosen = chosen(step);
    if (chosen.isEmpty()) {
      if (count > 1 && !step.hasOwnResources()) {
        options.add("het-group", "0-" + (count - 1), "slurm.components");
      }
    } else if (chosen.get(chosen.size() - 1) >= count) {
      step.report()
          .error(
              CoreCode.UNKNOWN_REFERENCE,
              step.field("slurm.components"),
              "the job has no component " + chosen.get(chosen.size() - 1),
              "count from 0, the job's own resources, to " + (count - 1));
    } else if (count > 1) {
      options.addJoined("het-group", chosen, "slurm.components");
    }
  }
}
