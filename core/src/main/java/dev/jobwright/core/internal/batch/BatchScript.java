package dev.jobwright.core.internal.batch;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.check.JobChecks;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.script.RenderContext;
import dev.jobwright.core.internal.script.ScriptLayout;
import dev.jobwright.core.internal.script.SharedFiles;
import dev.jobwright.core.internal.script.ShellBody;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A job as a script for a batch scheduler, with the request that it was written from. */
public record BatchScript<R extends BatchRequest>(R request, Artifacts files) {
  /** Throws {@link RefusedException} with all diagnostics, if any is an error. */
  public static <R extends BatchRequest> BatchScript<R> render(
      BatchDialect<R> dialect, JobSpec given, Site site, Templates templates) {
    Report report = new Report(given);
    R request = dialect.request(given, site, report);
    JobSpec job = request.job();
    JobChecks.requireWork(job, report);
    List<List<Directive>> directives = dialect.directives(request, report);
    RenderContext context = RenderContext.of(job, site, request.platform(), templates, report);
    job.stdout().ifPresent(log -> context.words().check("stdout", log));
    job.stderr().ifPresent(log -> context.words().check("stderr", log));

    ScriptLayout layout = dialect.layout();
    String text;
    if (job.script().isPresent()) {
      SharedFiles.checkBesideScript(job, site, report);
      text = layout.render(context, job.script().get(), values(directives), dialect.quoting());
    } else {
      ShellBody body = layout.body(context).between(request.firstLines(), List.of());
      text = layout.render(context, body, values(directives), dialect.quoting());
    }
    OutputTemplate template = layout.template();
    if (template.isReplacedIn(templates)
        && !template.passesToBlock(Templates.Block.DIRECTIVES, templates)) {
      dialect.ignoredIn(text, directives).forEach(lost -> warnOfLost(lost, template, report));
    }
    dialect.checkScript(request, text, report);
    Artifact file = new TextFile(TextFile.stem(job.name()) + dialect.extension(), text, true);
    return new BatchScript<>(
        request,
        new ArtifactSet(List.of(file), report.orThrow(), Jobs.logDirectories(job, Jobs.logs(job))));
  }

  String text() {
    return files.main().text();
  }

  /** These values are API: see docs/templates.md. */
  private static Map<String, Object> values(List<List<Directive>> components) {
    List<List<Map<String, Object>>> all = new ArrayList<>(components.size());
    for (List<Directive> component : components) {
      List<Map<String, Object>> directives = new ArrayList<>(component.size());
      for (Directive directive : component) {
        Encoded text = new Encoded(directive.text());
        directives.add(
            directive.value().isPresent()
                ? Map.of("name", directive.name(), "value", directive.value().get(), "text", text)
                : Map.of("name", directive.name(), "text", text));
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
