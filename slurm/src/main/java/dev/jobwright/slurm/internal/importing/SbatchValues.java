package dev.jobwright.slurm.internal.importing;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.CompositeWord;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.slurm.WarningSignal;
import dev.jobwright.slurm.internal.option.FilePattern;
import dev.jobwright.slurm.internal.option.OptionList;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the values of options by {@code sbatch}'s rules. Empty means that there is no typed form.
 */
final class SbatchValues {
  private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,12})(?:([KMGT])B?)?");
  private static final Pattern TIME =
      Pattern.compile("(?:(\\d{1,4})-)?(\\d{1,7})(?::(\\d{1,7}))?(?::(\\d{1,7}))?");
  private static final Pattern GPUS = Pattern.compile("(?:([A-Za-z0-9][\\w.-]*):)?(\\d{1,9})");
  private static final Pattern GPU_MODEL = Pattern.compile("[A-Za-z][\\w.-]*");
  private static final Pattern SIGNAL = Pattern.compile("B:(?:SIG)?([A-Z12]+)@(\\d{1,5})");
  private static final Map<Character, Word> PATTERNS =
      Map.of(
          'x', Word.jobName(),
          'j', Word.jobId(),
          'A', Word.arrayId(),
          'a', Word.arrayIndex(),
          'N', Word.nodeName(),
          'u', Word.env("USER"),
          '%', Word.text("%"));

  private SbatchValues() {}

  /** A number without a unit is in mebibytes. */
  static Optional<Memory> size(String value) {
    Matcher size = SIZE.matcher(value);
    return size.matches()
        ? Optional.of(Memory.parse(size.group(1) + Objects.requireNonNullElse(size.group(2), "M")))
        : Optional.empty();
  }

  static Optional<MemoryRequest> memoryPerNode(String value) {
    return value.matches("(?i)0+([KMGT]B?)?")
        ? Optional.of(MemoryRequest.all())
        : size(value).map(MemoryRequest::perNode);
  }

  /** M, M:S, H:M:S, D-H, D-H:M and D-H:M:S. Zero means no limit. */
  static Optional<TimeLimit> time(String value) {
    Matcher time = TIME.matcher(value);
    if (!time.matches()) {
      return value.matches("(?i)-1|infinite|unlimited")
          ? Optional.of(TimeLimit.unlimited())
          : Optional.empty();
    }
    boolean fromHours = time.group(1) != null || time.group(4) != null;
    long seconds =
        fromHours
            ? ((field(time, 1) * 24 + field(time, 2)) * 60 + field(time, 3)) * 60 + field(time, 4)
            : field(time, 2) * 60 + field(time, 3);
    return Optional.of(
        seconds == 0 ? TimeLimit.unlimited() : TimeLimit.of(Duration.ofSeconds(seconds)));
  }

  /** A bare number is one index. */
  static ArraySpec array(String value) {
    return ArraySpec.parse(value.replaceFirst("^(\\d+)(?=%|$)", "$1-$1"));
  }

  /** Reads {@code [type:]count}. */
  static Optional<GpuRequest> gpus(String value, GpuRequest.Scope scope) {
    Matcher gpus = GPUS.matcher(value);
    if (!gpus.matches()) {
      return Optional.empty();
    }
    GpuRequest request = GpuRequest.of(Integer.parseInt(gpus.group(2)), scope);
    return Optional.of(gpus.group(1) == null ? request : request.withModel(gpus.group(1)));
  }

  /** Reads {@code gpu[:type][:count]}, where the count defaults to one. */
  static Optional<GpuRequest> gresGpus(String entry) {
    if (entry.equals("gpu")) {
      return Optional.of(GpuRequest.perNode(1));
    }
    if (!entry.startsWith("gpu:")) {
      return Optional.empty();
    }
    String rest = entry.substring("gpu:".length());
    return gpus(GPU_MODEL.matcher(rest).matches() ? rest + ":1" : rest, GpuRequest.Scope.NODE);
  }

  /** Only a signal to the batch shell ({@code B:}) has a typed form, {@link WarningSignal}. */
  static Optional<WarningSignal> signal(String value) {
    Matcher signal = SIGNAL.matcher(value);
    return signal.matches()
        ? constant(WarningSignal.Name.values(), signal.group(1))
            .map(name -> WarningSignal.of(name, Duration.ofSeconds(field(signal, 2))))
        : Optional.empty();
  }

  /** The log that {@link FilePattern} writes as exactly this pattern. */
  static Optional<Word> log(String pattern, String jobName) {
    List<WordPart> parts = new ArrayList<>();
    int at = 0;
    for (int sign = pattern.indexOf('%'); sign >= 0; sign = pattern.indexOf('%', at)) {
      Word meaning = sign + 1 < pattern.length() ? PATTERNS.get(pattern.charAt(sign + 1)) : null;
      if (meaning == null) {
        return Optional.empty();
      }
      parts.add(WordPart.text(pattern.substring(at, sign)));
      parts.addAll(Words.parts(meaning));
      at = sign + 2;
    }
    parts.add(WordPart.text(pattern.substring(at).replace("\\\\", "\\")));
    Word log = new CompositeWord(parts);
    OptionList written = new OptionList("", new Report());
    FilePattern.addDirectoryAndLogs(JobSpec.builder(jobName).stdout(log).build(), written);
    return written.value("output").filter(pattern::equals).isPresent()
            && !written.report().hasErrors()
        ? Optional.of(log)
        : Optional.empty();
  }

  /** The items of a list with commas; empty if one is empty or holds a blank. */
  static Optional<List<String>> list(String value) {
    List<String> items = List.of(value.split(",", -1));
    return items.stream().allMatch(item -> item.matches("\\S+"))
        ? Optional.of(items)
        : Optional.empty();
  }

  static <E extends Enum<E>> Optional<E> constant(E[] constants, String name) {
    return Arrays.stream(constants).filter(one -> one.name().equalsIgnoreCase(name)).findFirst();
  }

  private static long field(Matcher fields, int group) {
    return fields.group(group) == null ? 0 : Long.parseLong(fields.group(group));
  }
}
