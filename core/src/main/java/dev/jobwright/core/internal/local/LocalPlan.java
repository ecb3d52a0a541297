package dev.jobwright.core.internal.local;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files that tell {@code supervisor.sh} what to run, and the code that starts it. */
public final class LocalPlan {
  /** Bash looks through its arrays from one end, so more would crawl. */
  private static final int MOST_TASKS = 100_000;

  private static final String ALLOCATE =
      """
      set -e
      (umask 077 && mkdir -p -- "$records")
      number=$(cat "$records/last" 2>/dev/null) && [[ $number =~ ^[1-9][0-9]*$ ]] || number=0
      until folder=$records/$((++number)); mkdir -- "$folder" 2>/dev/null; do
        [[ -e $folder ]] || mkdir -- "$folder" || exit
      done
      echo "$number" >"$records/last"
      """;

  /** The substitution ends when the supervisor closes its output, which it does once it listens. */
  private static final String START =
      """
      mkfifo "$folder/inbox"
      trouble=$(
        if setsid -f true 2>/dev/null; then
          setsid -f bash "$folder/supervisor.sh" "$folder" 2>&1
        else
          set -m
          nohup bash "$folder/supervisor.sh" "$folder" 2>&1 &
        fi
      )
      [[ -s $folder/pid ]] || { echo "$trouble" >&2; exit 1; }
      echo "$number"
      """;

  private final StringBuilder plan = new StringBuilder();
  private final StringBuilder events = new StringBuilder();
  private final List<Artifact> scripts = new ArrayList<>();
  private long tasks;

  /**
   * Adds the next job.
   *
   * @param suffix what follows the submission's number in its id
   */
  public void add(
      JobSpec job, Artifacts script, String suffix, int parents, List<Integer> children) {
    int position = scripts.size();
    Optional<ArraySpec> array = Jobs.array(job);
    tasks += array.map(indices -> indices.indices().count()).orElse(1L);
    if (tasks > MOST_TASKS) {
      throw Require.refusal(
          CoreCode.UNSUPPORTED,
          "array",
          "one local submission runs at most " + MOST_TASKS + " tasks",
          "submit it in parts, or on a cluster");
    }
    scripts.add(new TextFile(position + ".sh", script.main().text(), true));
    events.append(LocalRecord.heading(position, job));
    set("label", position, "${folder##*/}" + suffix);
    set("waiting", position, parents);
    set("children", position, words(children.stream()));
    array.ifPresent(
        indices -> {
          set("indices", position, words(indices.indices().boxed()));
          indices.throttle().ifPresent(most -> set("throttle", position, most));
        });
    job.resources()
        .timeLimit()
        .flatMap(TimeLimit::duration)
        .ifPresent(limit -> set("limit", position, limit.toSeconds()));
    if (!job.inheritEnv().orElse(true)) {
      set("bare", position, 1);
    }
  }

  /** Code that makes a folder under {@code $records}, starts the jobs and prints its number. */
  public String startCode(OptionalInt parallelism) {
    String slots =
        parallelism.isPresent()
            ? Integer.toString(parallelism.getAsInt())
            : "$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN || echo 1)";
    List<Artifact> files =
        Copies.plusAll(
            scripts,
            List.of(
                new TextFile("plan", "slots=" + slots + "\n" + plan, false),
                new TextFile("events", events.toString(), false),
                new TextFile(
                    "supervisor.sh",
                    ResourceFiles.of(LocalPlan.class::getResourceAsStream).text("supervisor.sh"),
                    false)));
    return ALLOCATE + "(\ncd -- \"$folder\"\n" + Transport.writing(files) + ")\n" + START;
  }

  private void set(String array, int position, Object value) {
    plan.append(array).append('[').append(position).append("]=").append(value).append('\n');
  }

  private static String words(Stream<Integer> numbers) {
    return numbers.map(String::valueOf).collect(Collectors.joining(" ", "'", "'"));
  }
}
