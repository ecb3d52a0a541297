package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.CondorOptions;
import dev.jobwright.condor.FileTransfer;
import dev.jobwright.condor.internal.site.CondorDefaults;
import dev.jobwright.condor.internal.site.CondorExtensions;
import dev.jobwright.condor.internal.syntax.CommandTable;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.check.KnownSchedulers;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.check.PortabilityCheck;
import dev.jobwright.core.internal.check.Vocabulary;
import dev.jobwright.core.internal.model.DefaultsMerge;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.util.Copies;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a job that was written for HTCondor loses on another scheduler. */
public final class CondorPortability implements Portability {
  public static final CondorPortability INSTANCE = new CondorPortability();

  private static final Optional<Vocabulary> VOCABULARY =
      Optional.of(KnownSchedulers.vocabulary("condor"));
  private static final Set<Class<?>> EXTENSIONS = Set.of(CondorOptions.class);

  /** These commands make no difference on a shared file system, with a typed container. */
  private static final Pattern NO_LOSS =
      Pattern.compile(
          "(?is)universe=(vanilla|container)|(batch_name|should_transfer_files"
              + "|when_to_transfer_output|stream_output|stream_error|else|endif)=.*");

  private CondorPortability() {}

  @Override
  public Optional<Vocabulary> vocabulary() {
    return VOCABULARY;
  }

  @Override
  public Set<Class<?>> extensions() {
    return EXTENSIONS;
  }

  @Override
  public void mergeDefaults(
      JobSpec job, JobSpec defaults, JobSpec.Builder merged, DefaultsMerge merge) {
    CondorDefaults.merge(job, defaults, merge).ifPresent(merged::with);
  }

  @Override
  public List<Diagnostic> settingsLostOn(String target, JobSpec job) {
    return Copies.plusAll(
        PortabilityCheck.lost(fields(CondorExtensions.options(job)), target),
        flattened(job, target));
  }

  private static List<String> fields(CondorOptions options) {
    Map<String, Optional<?>> typed = new LinkedHashMap<>();
    typed.put("requirements", options.requirements());
    typed.put("rank", options.rank());
    typed.put("eventLog", options.eventLog());
    typed.put("holdWhen", options.holdWhen());
    typed.put("holdOnExitWhen", options.holdOnExitWhen());
    typed.put("releaseWhen", options.releaseWhen());
    typed.put("removeWhen", options.removeWhen());
    typed.put("mailOn", options.mailOn());
    typed.put("mailTo", options.mailTo());
    typed.values().removeIf(Optional::isEmpty);
    return Stream.of(
            typed.keySet().stream(),
            options.attributes().keySet().stream().map(name -> "attributes." + name),
            options.commands().stream()
                .filter(
                    command ->
                        !NO_LOSS
                            .matcher(CommandTable.key(command.name()) + "=" + command.value())
                            .matches())
                .map(command -> "commands." + command.name()))
        .flatMap(names -> names)
        .map(name -> "condor." + name)
        .distinct()
        .toList();
  }

  /** By default, HTCondor puts each file into the job's directory under its base name. */
  private static List<Diagnostic> flattened(JobSpec job, String target) {
    CondorOptions options = CondorExtensions.options(job);
    boolean flattens =
        !options.defaults()
            && !options.transfer().equals(Optional.of(FileTransfer.NEVER))
            && options.commands().stream()
                .noneMatch(command -> command.name().equalsIgnoreCase("preserve_relative_paths"));
    return IntStream.range(0, flattens ? job.inputFiles().size() : 0)
        .filter(i -> Jobs.plainPath(job.inputFiles().get(i)).contains("/"))
        .mapToObj(
            i ->
                PortabilityCheck.lost(
                    "files.in[" + i + "]",
                    "HTCondor puts this into the job's own directory, and "
                        + target
                        + " leaves it where it is",
                    "have the program read it at this path"))
        .toList();
  }
}
