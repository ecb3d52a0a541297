package dev.jobwright.core.internal.batch;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.check.JobChecks;
import dev.jobwright.core.internal.model.ArrayLimits;
import dev.jobwright.core.internal.model.ArrayPart;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.script.RowTable;
import dev.jobwright.core.internal.workflow.Rerun;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A job as scripts for a batch scheduler, with the request that they were written from.
 *
 * @param parts one, unless the job is an array that the scheduler would not take whole
 * @param directories those that the logs need
 */
public record BatchScript<R extends BatchRequest>(
    R request,
    List<BatchScript.Part<R>> parts,
    List<Diagnostic> warnings,
    List<String> directories) {
  /** The scheduler sends the script along with each task, so a longer table is better left out. */
  private static final int LONGEST_TABLE_IN_SCRIPT = 1 << 20;

  /** Each part takes a call of the submit program, and a number in the id. */
  private static final int MOST_PARTS = 10_000;

  /**
   * One script.
   *
   * @param tasks empty if it runs the job as it was given
   * @param files the script, and then its table of rows if that has a file of its own
   */
  public record Part<R extends BatchRequest>(
      R request, Optional<ArrayPart> tasks, List<Artifact> files) {
    String text() {
      return files.get(0).text();
    }

    List<Artifact> tables() {
      return files.subList(1, files.size());
    }
  }

  /** Throws {@link RefusedException} with all diagnostics, if any is an error. */
  public static <R extends BatchRequest> BatchScript<R> render(
      BatchDialect<R> dialect, JobSpec given, Site site, Templates templates) {
    return render(dialect, given, site, templates, Destination.unknown(), 0);
  }

  /** The same, for the job at this position of a run. */
  static <R extends BatchRequest> BatchScript<R> render(
      BatchDialect<R> dialect,
      JobSpec given,
      Site site,
      Templates templates,
      Destination<R> destination,
      int position) {
    Report report = new Report(given);
    R request = dialect.request(given, site, report);
    JobSpec job = request.job();
    JobChecks.requireWork(job, report);
    List<List<Directive>> directives = dialect.directives(request, report);
    ArrayLimits limits = limits(dialect, request, destination, report);
    List<Optional<ArrayPart>> split = split(job, limits, report);

    List<Part<R>> parts = new ArrayList<>(split.size());
    for (boolean apart : new boolean[] {false, true}) {
      // With a part for each task, each script must hold only its own row.
      Optional<RowTable> table =
          apart || (split.size() > 1 && dialect.recording().isPresent() && !job.rows().isEmpty())
              ? Optional.of(RowTable.of(job, report))
              : RowTable.ifLarge(job, report);
      ScriptWriter<R> writer = new ScriptWriter<>(dialect, request, table, site, templates, report);
      parts.clear();
      for (Optional<ArrayPart> tasks : split) {
        R own =
            tasks
                .map(part -> dialect.arrays().orElseThrow().request(request, part, report))
                .orElse(request);
        String name = position + tasks.map(part -> "." + part.number()).orElse("");
        List<Artifact> files =
            writer.write(
                own,
                tasks.isEmpty() ? directives : dialect.directives(own, report),
                tasks,
                data -> tablePath(data, apart, destination.folder(), name, job));
        parts.add(new Part<>(own, tasks, files));
      }
      // If the rows make a script too long, all is written again with the rows in files.
      int longest = limits.longestScript().orElse(dialect.longestScript());
      if (job.rows().isEmpty() || parts.stream().allMatch(part -> fits(part.text(), longest))) {
        break;
      }
    }
    parts.forEach(part -> dialect.checkScript(part.request(), part.text(), report));
    return new BatchScript<>(
        request, parts, report.orThrow(), Jobs.logDirectories(job, Jobs.logs(job)));
  }

  /** The files of the first script. */
  public Artifacts files() {
    return new ArtifactSet(parts.get(0).files(), warnings, directories);
  }

  private static <R extends BatchRequest> ArrayLimits limits(
      BatchDialect<R> dialect, R request, Destination<R> destination, Report report) {
    if (Jobs.array(request.job()).isEmpty() || report.hasErrors()) {
      return ArrayLimits.NONE;
    }
    return dialect
        .arrays()
        .map(
            arrays ->
                arrays.limits(request).orElseGet(() -> destination.askLimits().apply(request)))
        .orElse(ArrayLimits.NONE);
  }

  private static List<Optional<ArrayPart>> split(JobSpec job, ArrayLimits limits, Report report) {
    // A resumed array is split as it was at first, so that paired tasks keep their equal indices.
    Optional<ArraySpec> whole = Rerun.wholeArray(job).filter(all -> !limits.allow(all));
    Optional<ArraySpec> array = Jobs.array(job);
    if (whole.isEmpty() || array.isEmpty()) {
      return List.of(Optional.empty());
    }
    int size = limits.blockSize();
    if (array.get().highestIndex() / size >= MOST_PARTS
        && array.get().indices().map(index -> index / size).distinct().limit(MOST_PARTS + 1).count()
            > MOST_PARTS) {
      report.error(
          CoreCode.SITE_LIMIT,
          job.array().isPresent() ? "array" : "rows",
          "within the cluster's limit on arrays, this one would take over " + MOST_PARTS + " parts",
          "let each task do more, or submit it in several runs");
      return List.of(Optional.empty());
    }
    return ArrayPart.split(array.get(), ArrayPart.Whole.of(whole.get(), size)).stream()
        .map(Optional::of)
        .toList();
  }

  /**
   * Outside a run's folder, a table is named after its text. Tasks that still wait then keep theirs
   * when the job is rendered again.
   */
  private static Optional<String> tablePath(
      String data, boolean apart, Optional<String> folder, String name, JobSpec job) {
    if (folder.isPresent()) {
      return apart || data.length() > LONGEST_TABLE_IN_SCRIPT
          ? Optional.of(folder.get() + "/" + name + ".rows")
          : Optional.empty();
    }
    return apart
        ? Optional.of(
            TextFile.stem(job.name()) + "-" + Integer.toHexString(data.hashCode()) + ".rows")
        : Optional.empty();
  }

  /** A char takes at most three bytes. */
  private static boolean fits(String script, int bytes) {
    return script.length() <= bytes / 3 || script.getBytes(StandardCharsets.UTF_8).length <= bytes;
  }
}
