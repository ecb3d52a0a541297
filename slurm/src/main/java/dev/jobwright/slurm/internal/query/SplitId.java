package dev.jobwright.slurm.internal.query;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.internal.model.ArrayPart;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.runs.NumberRanges;
import dev.jobwright.core.run.JobId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The id of an array that was queued in parts, such as {@code 42-44/0-2499/1000}, or of one of its
 * tasks, {@code 43_1500/1000}: Slurm's numbers, the user's indices, and the size of a block of
 * indices. It needs no record to be understood.
 *
 * @param cluster empty for the default cluster
 */
public record SplitId(
    List<SplitId.Part> parts, SplitId.Extent extent, int blockSize, String cluster) {
  private static final Pattern FORM =
      Pattern.compile(
          "(?:([1-9][\\d,-]*+)/(\\d[\\d,:-]*+)|([1-9]\\d*+)_(\\d{1,7}))/(10{0,6})(?:@(\\w[\\w.-]*))?");

  /** How much of the array an id names. */
  public enum Extent {
    ARRAY,
    TASKS,
    TASK
  }

  /**
   * The tasks of one block.
   *
   * @param indices less the offset
   * @param number Slurm's; empty if the submission broke off before this part
   */
  public record Part(int offset, ArraySpec indices, Optional<String> number) {}

  /** Empty for an id of any other form. */
  public static Optional<SplitId> of(JobId id) {
    Matcher form = FORM.matcher(id.value());
    if (!id.scheduler().equals(SlurmId.SCHEDULER) || !form.matches()) {
      return Optional.empty();
    }
    boolean isTask = form.group(3) != null;
    int blockSize = Integer.parseInt(form.group(5));
    ArraySpec indices =
        isTask ? ArraySpec.of(Integer.parseInt(form.group(4))) : ArraySpec.parse(form.group(2));
    List<ArrayPart> blocks = ArrayPart.split(indices, blockSize);
    List<String> numbers =
        NumberRanges.parse(form.group(isTask ? 3 : 1), blocks.size())
            .orElseThrow(
                () ->
                    Require.invalid(
                        "id",
                        "the numbers of " + Report.quote(id) + " do not match its indices",
                        "write it as it was given at submission"));
    List<Part> parts = new ArrayList<>();
    for (ArrayPart block : blocks) {
      Optional<String> number =
          block.number() < numbers.size()
              ? Optional.of(numbers.get(block.number()))
              : Optional.empty();
      parts.add(new Part(block.offset(), block.indices(), number));
    }
    String cluster = Objects.requireNonNullElse(form.group(6), "");
    return Optional.of(new SplitId(parts, isTask ? Extent.TASK : Extent.ARRAY, blockSize, cluster));
  }

  /** Slurm's own id for a part, if that was queued. */
  public Optional<JobId> slurmId(Part part) {
    String tasks =
        switch (extent) {
          case ARRAY -> "/" + part.indices();
          case TASKS -> "_[" + part.indices() + "]";
          case TASK -> "_" + part.indices().highestIndex();
        };
    return part.number().map(number -> new SlurmId(number, tasks, cluster).toJobId());
  }

  /** Slurm's own ids for all that were queued. */
  public List<JobId> slurmIds() {
    return parts.stream().flatMap(part -> slurmId(part).stream()).toList();
  }

  /** The id of the task with this index of the user's, in the part with this number. */
  public JobId taskId(String number, int index) {
    String task = "_" + index + (index < blockSize ? "" : "/" + blockSize);
    return new SlurmId(number, task, cluster).toJobId();
  }

  /** The tasks of this array that have these indices of the user's. */
  public SplitId only(ArraySpec indices, Extent some) {
    List<Part> chosen =
        ArrayPart.split(indices, blockSize).stream()
            .map(block -> new Part(block.offset(), block.indices(), numberAt(block.offset())))
            .toList();
    return new SplitId(chosen, some, blockSize, cluster);
  }

  private Optional<String> numberAt(int offset) {
    return parts.stream().filter(part -> part.offset() == offset).findFirst().flatMap(Part::number);
  }
}
