package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.batch.ArrayDialect;
import dev.jobwright.core.internal.batch.BatchDialect;
import dev.jobwright.core.internal.batch.Directive;
import dev.jobwright.core.internal.batch.Recording;
import dev.jobwright.core.internal.batch.SubmitProgram;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.output.Quoting;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.runs.RunPlan.Prerequisite;
import dev.jobwright.core.internal.script.ScriptLayout;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.pbs.internal.directive.DirectiveQuoting;
import dev.jobwright.pbs.internal.directive.DirectiveReader;
import java.util.List;
import java.util.Optional;

/** How scripts for the {@code qsub} of PBS are written and queued. */
public final class PbsDialect implements BatchDialect<Request> {
  static final ResourceFiles FILES =
      ResourceFiles.of(file -> PbsDialect.class.getResourceAsStream(file));

  private static final ScriptLayout SCRIPT =
      new ScriptLayout(
          OutputTemplate.replaceable(FILES, Templates.Output.PBS), "pbs", Optional.of("#PBS"));

  public static final PbsDialect INSTANCE = new PbsDialect();

  private PbsDialect() {}

  @Override
  public ScriptLayout layout() {
    return SCRIPT;
  }

  @Override
  public String extension() {
    return ".pbs";
  }

  @Override
  public Request request(JobSpec job, Site site, Report report) {
    return Request.of(job, site, report);
  }

  @Override
  public Platform platform(Request request) {
    return new PbsPlatform(request.job());
  }

  @Override
  public List<List<Directive>> directives(Request request, Report report) {
    return List.of(request.directives());
  }

  @Override
  public Quoting quoting() {
    return new DirectiveQuoting();
  }

  @Override
  public List<Directive> ignoredIn(String script, List<List<Directive>> directives) {
    return DirectiveReader.read(script).ignored(directives.get(0));
  }

  @Override
  public Optional<String> submitDirectoryVariable() {
    return Optional.of("PBS_O_WORKDIR");
  }

  @Override
  public SubmitProgram program() {
    return PbsSubmission.PROGRAM;
  }

  @Override
  public Optional<Recording<Request>> recording() {
    return Optional.of(PbsSubmission.INSTANCE);
  }

  @Override
  public Optional<ArrayDialect<Request>> arrays() {
    return Optional.of(PbsSubmission.ARRAYS);
  }

  @Override
  public boolean asksForHold(Request request) {
    return PbsSubmission.asksForHold(request);
  }

  @Override
  public void checkSubmission(Request request, Report report) {
    PbsSubmission.check(request, report);
  }

  @Override
  public String submitCommand(Request request, List<Prerequisite> parents, boolean held) {
    return PbsSubmission.command(request, parents, held);
  }
}
