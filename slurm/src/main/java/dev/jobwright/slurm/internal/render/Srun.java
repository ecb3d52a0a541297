package dev.jobwright.slurm.internal.render;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.Tasks;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.slurm.GpuSpelling;
import dev.jobwright.slurm.SlurmStep;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.OptionList;
import dev.jobwright.slurm.internal.option.OptionTable;
import dev.jobwright.slurm.internal.option.RenderedOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Starts a step with {@code srun}, on the whole allocation or a part of it. */
final class Srun {
  private Srun() {}

  static Launch launch(StepContext step, Request request, Optional<String> pmi) {
    OptionList options = new OptionList(Jobs.stepField(step.index()), step.report());
    addHetGroup(step, request.components().size(), options);
    List<Request.Component> components = components(step, request);
    Request.Component component = components.get(0);
    if (request.tool() != AllocationCommand.SBATCH) {
      // The terminal's own step holds the allocation already.
      options.add("overlap", (String) null, "launcher");
    }
    if (step.hasOwnResources()) {
      addPart(step, request, component, options);
    }
    // From 22.05 on, some versions of srun do not inherit it.
    Optional<String> cpus = component.options().value("cpus-per-task");
    if (options.find("cpus-per-task").isEmpty()
        && (components.size() == 1
            || components.stream()
                .allMatch(other -> other.options().value("cpus-per-task").equals(cpus)))) {
      options.addIfPresent("cpus-per-task", cpus, "resources.cpusPerTask");
    }
    if (needsEnvironment(step, request)) {
      options.add("export", "ALL", "env");
    }
    options.addIfPresent("mpi", pmi, "pmi");

    List<Word> words = new ArrayList<>(Words.texts("srun"));
    options.all().forEach(option -> words.add(Word.text(option.argument())));
    words.addAll(step.launcherOptions());
    checkLauncherOptions(step, options);
    return new Launch(Launcher.SRUN, pmi, inner -> Tasks.forLauncher(inner, step).prefixed(words));
  }

  /** An export policy, the job's or the site's default, carries through to {@code srun}. */
  private static boolean needsEnvironment(StepContext step, Request request) {
    JobSpec job = step.job();
    return request.platform().limitsExport()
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

  private static void addPart(
      StepContext step, Request request, Request.Component component, OptionList options) {
    Resources whole = component.resources();
    Resources part = completed(step, whole);
    StepFit.check(step, part, whole, component.options());
    boolean wholeNodes = part.exclusive() || step.step().resources().equals(onlyTime(part));
    if (!wholeNodes) {
      options.add("exact", (String) null, "resources");
    }
    ResourceOptions.addShape(part, options);
    // srun inherits the job's GPU option, and only the same option replaces it.
    Optional<GpuSpelling> spelling =
        component
            .gpuSpelling()
            .or(() -> whole.gpus().map(gpus -> ResourceOptions.natural(gpus.scope())));
    ResourceOptions.addGpus(withModelOf(whole, part), spelling, List.of(), request.site(), options);
  }

  private static Resources onlyTime(Resources part) {
    Resources.Builder time = Resources.builder();
    part.timeLimit().ifPresent(time::timeLimit);
    return time.build();
  }

  /** The step's resources with node and task counts added, or srun would inherit the job's. */
  private static Resources completed(StepContext step, Resources whole) {
    Resources own = step.step().resources();
    Resources.Builder part = own.toBuilder();
    boolean counted =
        own.tasks().isPresent() || own.nodes().isPresent() || own.tasksPerNode().isPresent();
    boolean once =
        step.step().launcher() == Launcher.AUTO
            && step.runningMpi().isEmpty()
            && step.step().extension(SlurmStep.class).isEmpty();
    if (!counted && !once) {
      ResourceMath.nodes(whole).ifPresent(part::nodes);
      ResourceMath.tasks(whole).ifPresent(part::tasks);
      return part.build();
    }
    OptionalInt tasks = counted ? step.tasks(whole) : OptionalInt.of(1);
    tasks.ifPresent(part::tasks);
    if (own.nodes().isEmpty() && tasks.isPresent()) {
      OptionalInt perNode =
          own.tasksPerNode().isPresent() ? own.tasksPerNode() : evenTasksPerNode(whole);
      if (perNode.isPresent()) {
        int needed = (tasks.getAsInt() - 1) / perNode.getAsInt() + 1;
        part.nodes(Math.min(needed, ResourceMath.nodes(whole).orElse(needed)));
      } else if (tasks.getAsInt() == 1) {
        part.nodes(1);
      }
    }
    return part.build();
  }

  /** The tasks on each node, where Slurm is bound to place them evenly. */
  private static OptionalInt evenTasksPerNode(Resources whole) {
    return whole.tasksPerNode().isEmpty() && ResourceMath.nodes(whole).orElse(2) == 1
        ? ResourceMath.tasks(whole)
        : whole.tasksPerNode();
  }

  private static Resources withModelOf(Resources whole, Resources part) {
    Optional<String> model = whole.gpus().flatMap(GpuRequest::model);
    return part.gpus().isPresent() && part.gpus().get().model().isEmpty() && model.isPresent()
        ? part.toBuilder().gpus(part.gpus().get().withModel(model.get())).build()
        : part;
  }

  private static void checkLauncherOptions(StepContext step, OptionList typed) {
    List<Word> given = step.step().launcherOptions();
    for (int i = 0; i < given.size(); i++) {
      String text = Words.leadingText(given.get(i));
      if (text.length() < 2 || !text.startsWith("-")) {
        continue;
      }
      String name =
          text.startsWith("--")
              ? text.substring(2).replaceFirst("(?s)=.*", "")
              : text.substring(1, 2);
      Optional<RenderedOption> clash =
          OptionTable.find(name, AllocationCommand.SRUN).flatMap(entry -> typed.find(entry.name()));
      if (clash.isPresent() && !clash.get().argument().equals(text)) {
        step.report()
            .error(
                CoreCode.CONFLICT,
                step.field("launcherOptions[" + i + "]"),
                Report.quote(text) + " contradicts " + clash.get().argument(),
                "say it through " + clash.get().field() + " instead");
      }
    }
  }
}
