package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.check.PortabilityCheck;
import dev.jobwright.core.internal.check.Vocabulary;
import dev.jobwright.core.internal.model.DefaultsMerge;
import dev.jobwright.pbs.PbsOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** What a job that was written for PBS loses on another scheduler. */
public final class PbsPortability implements Portability {
  public static final PbsPortability INSTANCE = new PbsPortability();

  // Grid Engine has qsub, qstat and qdel too.
  private static final Optional<Vocabulary> VOCABULARY =
      Optional.of(
          new Vocabulary(
              "PBS",
              List.of("PBS_"),
              List.of("pbsdsh", "pbsnodes", "pbs_[a-z_]{1,20}sh", "pbs_attach", "qrerun", "qsig"),
              "set each variable in env, to a reference such as ${job.id}, ${array.index} or"
                  + " ${job.nodes}, and start ranks in a step with \"mpi\""));

  private PbsPortability() {}

  @Override
  public Optional<Vocabulary> vocabulary() {
    return VOCABULARY;
  }

  @Override
  public Set<Class<?>> extensions() {
    return Set.of(PbsOptions.class);
  }

  @Override
  public List<Diagnostic> settingsLostOn(String target, JobSpec job) {
    return PortabilityCheck.lost(NativeOptions.fields(PbsExtensions.options(job)), target);
  }

  @Override
  public void mergeDefaults(
      JobSpec job, JobSpec defaults, JobSpec.Builder merged, DefaultsMerge merge) {
    PbsOptions own = PbsExtensions.options(job);
    PbsOptions given = PbsExtensions.options(defaults);
    for (String field : NativeOptions.fields(own)) {
      NativeOptions.STAND_FOR.forEach(
          (key, fields) -> {
            if (field.matches(fields)) {
              merge.close(key);
            }
          });
    }
    PbsOptions.Builder all = own.toBuilder();
    Entries entries = new Entries(own, given, merge);
    entries.add("resources", PbsOptions::resources, all::resource);
    entries.add("chunkResources", PbsOptions::chunkResources, all::chunkResource);
    entries.add("attributes", PbsOptions::attributes, all::attribute);
    entries.add("options", PbsOptions::options, all::option);
    merge.value("pbs.rerunnable", own.rerunnable(), given.rerunnable(), all::rerunnable);
    if (!all.build().equals(own)) {
      merged.with(all.build());
    }
  }

  private record Entries(PbsOptions own, PbsOptions given, DefaultsMerge merge) {
    void add(
        String key, Function<PbsOptions, Map<String, String>> map, BiConsumer<String, String> set) {
      map.apply(given)
          .forEach(
              (name, value) -> {
                if (merge.takes("pbs." + key + "." + name, !map.apply(own).containsKey(name))) {
                  set.accept(name, value);
                }
              });
    }
  }
}
