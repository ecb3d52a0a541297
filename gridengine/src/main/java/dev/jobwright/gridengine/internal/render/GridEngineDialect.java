package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.batch.ArrayDialect;
import dev.jobwright.core.internal.batch.BatchDialect;
import dev.jobwright.core.internal.batch.Directive;
import dev.jobwright.core.internal.batch.RecordedArrays;
import dev.jobwright.core.internal.batch.Recording;
import dev.jobwright.core.internal.batch.SubmitProgram;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.output.Quoting;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.runs.RunPlan.Prerequisite;
import dev.jobwright.core.internal.script.ScriptLayout;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.gridengine.internal.directive.DirectiveQuoting;
import dev.jobwright.gridengine.internal.directive.DirectiveReader;
import dev.jobwright.gridengine.internal.directive.Option;
import dev.jobwright.gridengine.internal.site.Extensions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How scripts for Grid Engine's {@code qsub} are written and queued. */
public final class GridEngineDialect implements BatchDialect<GridEngineRequest> {
  static final ResourceFiles FILES =
      ResourceFiles.of(file -> GridEngineDialect.class.getResourceAsStream(file));
  private static final ScriptLayout SCRIPT =
      new ScriptLayout(
          OutputTemplate.replaceable(FILES, Templates.Output.GRIDENGINE),
          "gridengine",
          Optional.of(DirectiveReader.PREFIX));

  /** The default of max_aj_tasks. */
  private static final int USUAL_MOST_TASKS = 75_000;

  private static final ArrayDialect<GridEngineRequest> ARRAYS =
      new RecordedArrays<>(
          whole ->
              whole.needsSingleTasks()
                  ? 1
                  : Extensions.of(whole.site()).maxArrayTasks().orElse(USUAL_MOST_TASKS),
          GridEngineRequest::part);

  public static final GridEngineDialect INSTANCE = new GridEngineDialect();

  private GridEngineDialect() {}

  @Override
  public ScriptLayout layout() {
    return SCRIPT;
  }

  @Override
  public String extension() {
    return ".sge";
  }

  @Override
  public GridEngineRequest request(JobSpec job, Site site, Report report) {
    return GridEngineRequest.of(job, site, report);
  }

  @Override
  public Platform platform(GridEngineRequest request) {
    return request.platform();
  }

  @Override
  public List<List<Directive>> directives(GridEngineRequest request, Report report) {
    return List.of(request.options().directives());
  }

  @Override
  public Quoting quoting() {
    return new DirectiveQuoting();
  }

  @Override
  public String finish(String script) {
    return Safeguards.in(script);
  }

  @Override
  public List<Directive> ignoredIn(String script, List<List<Directive>> directives) {
    Map<String, Option> obeyed = new HashMap<>();
    for (DirectiveReader.Line line : DirectiveReader.read(script)) {
      for (Option option : line.options()) {
        if (option.name().equals("clear")) {
          obeyed.clear();
        }
        option.items().forEach(item -> obeyed.put(item.key(), item));
      }
    }
    return directives.get(0).stream()
        .filter(
            directive ->
                DirectiveReader.options(directive.text()).stream()
                    .flatMap(option -> option.items().stream())
                    .anyMatch(item -> !item.equals(obeyed.get(item.key()))))
        .toList();
  }

  @Override
  public Optional<String> submitDirectoryVariable() {
    return Optional.of("SGE_O_WORKDIR");
  }

  @Override
  public Optional<ArrayDialect<GridEngineRequest>> arrays() {
    return Optional.of(ARRAYS);
  }

  @Override
  public boolean asksForHold(GridEngineRequest request) {
    return request.options().find("-h").isPresent();
  }

  @Override
  public SubmitProgram program() {
    return GridEngineSubmission.PROGRAM;
  }

  @Override
  public Optional<Recording<GridEngineRequest>> recording() {
    return Optional.of(GridEngineSubmission.INSTANCE);
  }

  @Override
  public String submitCommand(GridEngineRequest request, List<Prerequisite> parents, boolean held) {
    return GridEngineSubmission.command(request, parents, held);
  }
}
