package dev.jobwright.core.internal.batch;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Script;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.ArrayPart;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.script.RenderContext;
import dev.jobwright.core.internal.script.RowTable;
import dev.jobwright.core.internal.script.SharedFiles;
import dev.jobwright.core.internal.script.ShellBody;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.workflow.Rerun;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Writes the script of one job, or one for each part of its array around the same body. */
final class ScriptWriter<R extends BatchRequest> {
  private final BatchDialect<R> dialect;
  private final Optional<RowTable> table;
  private final RenderContext context;
  private final ShellBody body;

  ScriptWriter(
      BatchDialect<R> dialect,
      R request,
      Optional<RowTable> table,
      Site site,
      Templates templates,
      Report report) {
    JobSpec job = request.job();
    this.dialect = dialect;
    this.table = table;
    this.context =
        RenderContext.of(job, site, dialect.platform(request), templates, report)
            .withRowSet(table.isPresent());
    job.stdout().ifPresent(log -> context.words().check("stdout", log));
    job.stderr().ifPresent(log -> context.words().check("stderr", log));
    if (job.script().isPresent()) {
      SharedFiles.checkBesideScript(job, site, report);
    }
    this.body = job.script().isPresent() ? ShellBody.EMPTY : dialect.layout().body(context);
  }

  /**
   * The script, and then its table of rows if that has a file of its own.
   *
   * @param tablePath gives a table, by its text, a path from the directory that the script is
   *     submitted from; none if it is to stay in the script
   */
  List<Artifact> write(
      R request,
      List<List<Directive>> directives,
      Optional<ArrayPart> part,
      Function<String, Optional<String>> tablePath) {
    List<Artifact> files = new ArrayList<>();
    List<String> first = new ArrayList<>();
    part.ifPresent(one -> first.add(dialect.arrays().orElseThrow().firstLines(one)));
    if (part.isEmpty() && Rerun.isPartial(request.job())) {
      dialect.arrays().flatMap(arrays -> arrays.linesOfRerun(request)).ifPresent(first::add);
    }
    if (request.job().script().isEmpty() || request.wrapsScript()) {
      first.addAll(request.firstLines());
    }
    Optional<RowTable> rows = table.map(all -> part.map(all::only).orElse(all));
    String data = rows.map(RowTable::text).orElse("");
    rows.ifPresent(own -> first.add(own.lookUpIn(place(data, tablePath, files), context)));

    String text = layOut(request, directives, first);
    if (rows.isPresent() && files.isEmpty()) {
      text = RowTable.after(text, data);
    }
    files.add(
        0, new TextFile(TextFile.stem(request.job().name()) + dialect.extension(), text, true));
    return files;
  }

  private String layOut(R request, List<List<Directive>> directives, List<String> first) {
    OutputTemplate template = dialect.layout().template();
    boolean isReplaced = template.isReplacedIn(context.templates());
    Map<String, Object> values = values(directives, isReplaced);
    String text;
    if (request.job().script().isPresent()) {
      Script own = request.job().script().get();
      Script script = own;
      if (request.wrapsScript()) {
        script = WrappedScript.of(own, first);
      } else if (!first.isEmpty()) {
        script = Script.of(own.interpreter(), String.join("\n", first) + "\n" + own.body());
      }
      text = dialect.layout().render(context, script, values, dialect.quoting());
    } else {
      text =
          dialect
              .layout()
              .render(context, body.between(first, List.of()), values, dialect.quoting());
    }
    text = dialect.finish(text);
    if (isReplaced && !template.passesToBlock(Templates.Block.DIRECTIVES, context.templates())) {
      dialect
          .ignoredIn(text, directives)
          .forEach(lost -> warnOfLost(lost, template, context.report()));
    }
    return text;
  }

  /** Shell code for the file that holds the table. If that is not the script, it is added. */
  private String place(
      String data, Function<String, Optional<String>> tablePath, List<Artifact> files) {
    Optional<String> directory = dialect.submitDirectoryVariable();
    Optional<String> path = directory.isPresent() ? tablePath.apply(data) : Optional.empty();
    if (path.isEmpty()) {
      return RowTable.OWN_FILE;
    }
    String file = path.get();
    files.add(new TextFile(file.substring(file.lastIndexOf('/') + 1), data, false));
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
