package dev.jobwright.condor.internal.site;

import static java.util.Map.entry;

import dev.jobwright.condor.CondorOptions;
import dev.jobwright.condor.NativeCommand;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.model.DefaultsMerge;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Merges the HTCondor options of a site's defaults into a job's. */
public final class CondorDefaults {
  /** The key that a native command stands for. */
  private static final Map<String, String> NATIVE =
      Map.ofEntries(
          entry("accounting_group", "account"),
          entry("initialdir", "workdir"),
          entry("output", "stdout"),
          entry("error", "stderr"),
          entry("getenv", "inheritEnv"),
          entry("environment", "env"),
          entry("max_retries", "retries"),
          entry("transfer_input_files", "files.in"),
          entry("transfer_output_files", "files.out"),
          entry("container_image", "container"),
          entry("docker_image", "container"),
          entry("request_gpus", "gpus"),
          entry("require_gpus", "gpus"),
          entry("machine_count", "resources.nodes"),
          entry("request_cpus", "resources.cpusPerTask"),
          entry("request_memory", "resources.memory"),
          entry("request_disk", "resources.disk"),
          entry("allowed_execute_duration", "resources.time"),
          entry("requirements", "condor.requirements"),
          entry("rank", "condor.rank"),
          entry("log", "condor.eventLog"),
          entry("should_transfer_files", "condor.transfer"),
          entry("transfer_executable", "condor.transferExecutable"),
          entry("stream_output", "condor.streamLogs"),
          entry("stream_error", "condor.streamLogs"),
          entry("periodic_hold", "condor.holdWhen"),
          entry("on_exit_hold", "condor.holdOnExitWhen"),
          entry("periodic_hold_reason", "condor.holdReason"),
          entry("periodic_release", "condor.releaseWhen"),
          entry("periodic_remove", "condor.removeWhen"),
          entry("notification", "condor.mailOn"),
          entry("notify_user", "condor.mailTo"));

  private CondorDefaults() {}

  /** The job's options with the defaults; empty if they stay as they are. */
  public static Optional<CondorOptions> merge(JobSpec job, JobSpec defaults, DefaultsMerge merge) {
    CondorOptions own =
        job.extension(CondorOptions.class).orElseGet(() -> CondorOptions.builder().build());
    Set<String> named = new HashSet<>();
    own.commands().forEach(command -> named.add(folded(command.name())));
    named.stream().map(NATIVE::get).filter(Objects::nonNull).forEach(merge::close);
    own.attributes().keySet().forEach(name -> named.add(folded("+" + name)));
    return defaults
        .extension(CondorOptions.class)
        .map(given -> merge(own, given, named, merge))
        .filter(merged -> !merged.equals(own));
  }

  private static CondorOptions merge(
      CondorOptions own, CondorOptions given, Set<String> named, DefaultsMerge merge) {
    CondorOptions.Builder all = own.toBuilder();
    merge.flag("condor.defaults", !own.defaults(), !given.defaults(), off -> all.defaults(false));
    merge.value("condor.requirements", own.requirements(), given.requirements(), all::require);
    merge.value("condor.rank", own.rank(), given.rank(), all::rank);
    merge.value("condor.eventLog", own.eventLog(), given.eventLog(), all::eventLog);
    merge.value("condor.transfer", own.transfer(), given.transfer(), all::transfer);
    merge.value(
        "condor.transferExecutable",
        own.transferExecutable(),
        given.transferExecutable(),
        all::transferExecutable);
    merge.flag("condor.streamLogs", own.streamLogs(), given.streamLogs(), all::streamLogs);
    merge.value(
        "condor.containerStyle", own.containerStyle(), given.containerStyle(), all::containerStyle);
    merge.value("condor.holdWhen", own.holdWhen(), given.holdWhen(), all::holdWhen);
    merge.value(
        "condor.holdOnExitWhen", own.holdOnExitWhen(), given.holdOnExitWhen(), all::holdOnExitWhen);
    merge.value("condor.holdReason", own.holdReason(), given.holdReason(), all::holdReason);
    merge.value("condor.releaseWhen", own.releaseWhen(), given.releaseWhen(), all::releaseWhen);
    merge.value("condor.removeWhen", own.removeWhen(), given.removeWhen(), all::removeWhen);
    merge.value("condor.mailOn", own.mailOn(), given.mailOn(), all::mailOn);
    merge.value("condor.mailTo", own.mailTo(), given.mailTo(), all::mailTo);
    given
        .attributes()
        .forEach(
            (name, value) -> {
              if (merge.takes("condor.attributes." + name, !named.contains(folded("+" + name)))) {
                all.attribute(name, value);
              }
            });
    // The defaults come first, since the job's own statements may end in a queue statement.
    List<NativeCommand> commands = new ArrayList<>();
    for (NativeCommand command : given.commands()) {
      if (merge.takes(
          "condor.commands." + command.name(), !named.contains(folded(command.name())))) {
        commands.add(command);
      }
    }
    commands.addAll(own.commands());
    return all.commands(commands).build();
  }

  /** HTCondor ignores letter case, and MY.Name is +Name. */
  private static String folded(String name) {
    return name.toLowerCase(Locale.ROOT).replaceFirst("^my\\.", "+");
  }
}
