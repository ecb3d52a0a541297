package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.check.PortabilityCheck;
import dev.jobwright.core.internal.check.Vocabulary;
import dev.jobwright.core.internal.model.DefaultsMerge;
import dev.jobwright.gridengine.GridEngineOptions;
import dev.jobwright.gridengine.internal.directive.DirectiveReader;
import dev.jobwright.gridengine.internal.directive.Option;
import dev.jobwright.gridengine.internal.site.Extensions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a job that was written for Grid Engine loses on another scheduler. */
public final class GridEnginePortability implements Portability {
  public static final GridEnginePortability INSTANCE = new GridEnginePortability();

  // PBS has qsub, qstat and qdel too, and scripts often set JOB_ID and JOB_NAME themselves.
  // A prefix must leave a letter of its variable, hence the look-aheads.
  private static final Optional<Vocabulary> VOCABULARY =
      Optional.of(
          new Vocabulary(
              "Grid Engine",
              List.of("SGE_", "NSLOT(?=S\\b)", "NHOST(?=S\\b)", "PE_HOSTFIL(?=E\\b)"),
              List.of("qrsh", "qacct", "qconf", "qhost", "qmod"),
              "set each variable in env, to a reference such as ${job.id}, ${array.index},"
                  + " ${job.tasks} or ${job.cpusPerTask}"));

  private GridEnginePortability() {}

  @Override
  public Optional<Vocabulary> vocabulary() {
    return VOCABULARY;
  }

  @Override
  public Set<Class<?>> extensions() {
    return Set.of(GridEngineOptions.class);
  }

  @Override
  public List<Diagnostic> settingsLostOn(String target, JobSpec job) {
    GridEngineOptions own = Extensions.of(job);
    List<String> fields = new ArrayList<>();
    own.parallelEnvironment().ifPresent(any -> fields.add("gridengine.parallelEnvironment"));
    own.project().ifPresent(any -> fields.add("gridengine.project"));
    own.resources().keySet().forEach(name -> fields.add("gridengine.resources." + name));
    for (int i = 0; i < own.options().size(); i++) {
      fields.add("gridengine.options[" + i + "]");
    }
    return PortabilityCheck.lost(fields, target);
  }

  @Override
  public void mergeDefaults(
      JobSpec job, JobSpec defaults, JobSpec.Builder merged, DefaultsMerge merge) {
    GridEngineOptions own = Extensions.of(job);
    GridEngineOptions given = Extensions.of(defaults);
    Set<String> keys = new HashSet<>();
    own.options().stream()
        .flatMap(GridEnginePortability::items)
        .forEach(item -> keys.add(item.key()));
    own.resources().keySet().forEach(name -> keys.add("-l " + name));
    own.project().ifPresent(any -> keys.add("-P"));
    closeTypedKeys(keys, merge);

    GridEngineOptions.Builder all = own.toBuilder();
    merge.value(
        "gridengine.parallelEnvironment",
        own.parallelEnvironment(),
        given.parallelEnvironment(),
        all::parallelEnvironment);
    if (merge.takes("gridengine.project", given.project().isPresent() && !keys.contains("-P"))) {
      all.project(given.project().orElseThrow());
    }
    if (job.resources().timeLimit().isPresent()) {
      keys.add("-l h_rt");
    }
    given
        .resources()
        .forEach(
            (name, value) -> {
              if (merge.takes("gridengine.resources." + name, !keys.contains("-l " + name))) {
                all.resource(name, value);
              }
            });
    int position = own.options().size();
    for (Option item : given.options().stream().flatMap(GridEnginePortability::items).toList()) {
      if (merge.takes("gridengine.options[" + position + "]", !keys.contains(item.key()))) {
        all.option(item.text());
        position++;
      }
    }
    if (!all.build().equals(own)) {
      merged.with(all.build());
    }
  }

  /** A default must not meet the job's own option for the same thing. */
  private static void closeTypedKeys(Set<String> keys, DefaultsMerge merge) {
    if (keys.contains("-l h_rt")) {
      merge.close("resources.time");
    }
    if (keys.contains("-A")) {
      merge.close("account");
    }
    if (keys.stream().anyMatch(key -> key.startsWith("-q "))) {
      merge.close("queue");
    }
  }

  private static Stream<Option> items(String text) {
    return DirectiveReader.options(text).stream().flatMap(option -> option.items().stream());
  }
}
