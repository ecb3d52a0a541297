package dev.jobwright.core.internal.batch;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.check.JobChecks;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.script.RenderContext;
import dev.jobwright.core.internal.script.RowTable;
import dev.jobwright.core.internal.script.ScriptLayout;
import dev.jobwright.core.internal.script.SharedFiles;
import dev.jobwright.core.internal.script.ShellBody;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A job as a script for a batch scheduler, with the request that it was written from.
 *
 * @param files the script, and then its table of rows if that has a file of its own
 */
public record BatchScript<R extends BatchRequest>(R request, Artifacts files) {
  /** The scheduler sends the script along with each task, so a longer table is better left out. */
  private static final int LONGEST_TABLE_IN_SCRIPT = 1 << 20;

  /** Throws {@link RefusedException} with all diagnostics, if any is an error. */
  public static <R extends BatchRequest> BatchScript<R> render(
      BatchDialect<R> dialect, JobSpec given, Site site, Templates templates) {
    return render(dialect, given, site, templates, Optional.empty());
  }

  /**
   * The same, for a script that may have a file beside it.
   *
   * @param tablePath where its table of rows may go, from the directory that it is submitted from
   */
  static <R extends BatchRequest> BatchScript<R> render(
      BatchDialect<R> dialect,
      JobSpec given,
      Site site,
      Templates templates,
      Optional<String> tablePath) {
    Report report = new Report(given);
    R request = dialect.request(given, site, report);
    JobSpec job = request.job();
    JobChecks.requireWork(job, report);
    List<List<Directive>> directives = dialect.directives(request, report);
    Optional<RowTable> table = RowTable.ifLarge(job, report);
    RenderContext context =
        RenderContext.of(job, site, request.platform(), templates, report)
            .withRowSet(table.isPresent());
    job.stdout().ifPresent(log -> context.words().check("stdout", log));
    job.stderr().ifPresent(log -> context.words().check("stderr", log));

    ScriptLayout layout = dialect.layout();
    OutputTemplate template = layout.template();
    boolean isReplaced = template.isReplacedIn(templates);
    Map<String, Object> values = values(directives, isReplaced);
    List<Artifact> files = new ArrayList<>();
    String text;
    if (job.script().isPresent()) {
      SharedFiles.checkBesideScript(job, site, report);
      text = layout.render(context, job.script().get(), values, dialect.quoting());
    } else {
      List<String> first = new ArrayList<>(request.firstLines());
      table.ifPresent(
          rows -> first.add(0, rows.lookUpIn(place(rows, tablePath, dialect, files), context)));
      ShellBody body = layout.body(context).between(first, List.of());
      text = layout.render(context, body, values, dialect.quoting());
    }
    if (isReplaced && !template.passesToBlock(Templates.Block.DIRECTIVES, templates)) {
      dialect.ignoredIn(text, directives).forEach(lost -> warnOfLost(lost, template, report));
    }
    if (table.isPresent() && files.isEmpty()) {
      text = table.get().after(text);
    }
    dialect.checkScript(request, text, report);
    files.add(0, new TextFile(TextFile.stem(job.name()) + dialect.extension(), text, true));
    return new BatchScript<>(
        request,
        new ArtifactSet(
            List.copyOf(files), report.orThrow(), Jobs.logDirectories(job, Jobs.logs(job))));
  }

  String text() {
    return files.main().text();
  }

  /** Shell code for the file that holds the table. If that is not the script, it is added. */
  private static String place(
      RowTable table, Optional<String> path, BatchDialect<?> dialect, List<Artifact> files) {
    Optional<String> directory = dialect.submitDirectoryVariable();
    String text = path.isPresent() && directory.isPresent() ? table.text() : "";
    if (text.length() <= LONGEST_TABLE_IN_SCRIPT) {
      return RowTable.OWN_FILE;
    }
    String file = path.orElseThrow();
    files.add(new TextFile(file.substring(file.lastIndexOf('/') + 1), text, false));
    return Shell.BASH.word(Word.env(directory.orElseThrow()).append("/" + file));
  }

  /** These values are API: see docs/templates.md. A standard template reads only the text. */
  private static Map<String, Object> values(List<List<Directive>> components, boolean forUser) {
    List<List<Map<String, Object>>> all = new ArrayList<>(components.size());
    for (List<Directive> component : components) {
      List<Map<String, Object>> directives = new ArrayList<>(component.size());
      for (Directive directive : component) {
        Encoded text = new Encoded(directive.text());
        if (!forUser) {
          directives.add(Map.of("text", text));
        } else if (directive.value().isEmpty()) {
          directives.add(Map.of("name", directive.name(), "text", text));
        } else {
          directives.add(
              Map.of("name", directive.name(), "value", directive.value().get(), "text", text));
        }
      }
      all.add(directives);
    }
    return Map.of("directives", all.get(0), "components", all.subList(1, all.size()));
  }

  private static void warnOfLost(Directive lost, OutputTemplate template, Report report) {
    report.warning(
        CoreCode.TEMPLATE,
        template.field(),
        "the template leaves out or overrules "
            + lost.text()
            + ", so the job's "
            + lost.field()
            + " does not apply",
        "print every directive above the script's first command, unless this is meant");
  }
}
