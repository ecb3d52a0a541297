package dev.jobwright.sdk.stub;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.batch.BatchDialect;
import dev.jobwright.core.internal.batch.BatchRequest;
import dev.jobwright.core.internal.batch.BatchScript;
import dev.jobwright.core.internal.batch.Directive;
import dev.jobwright.core.internal.batch.SubmitProgram;
import dev.jobwright.core.internal.batch.SubmitScript;
import dev.jobwright.core.internal.check.JobChecks;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.check.PortabilityCheck;
import dev.jobwright.core.internal.check.Vocabulary;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.launch.Launches;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.runs.RunPlan.Prerequisite;
import dev.jobwright.core.internal.script.ScriptLayout;
import dev.jobwright.core.internal.spi.Allocation;
import dev.jobwright.core.internal.spi.GpuVariables;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.run.Host;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A third scheduler, which core has never heard of. Its scripts have {@code #STUB} directives, and
 * its jobs get {@code STUB_*} variables.
 */
public final class StubScheduler
    implements SchedulerProvider, Portability, BatchDialect<StubScheduler.Request> {
  /** Its own settings of a job. */
  record Options(int priority) implements JobSpec.Extension {}

  record Request(JobSpec job) implements BatchRequest, Platform {
    @Override
    public String variable(WordPart.Kind kind) {
      return "STUB_" + kind;
    }

    @Override
    public Optional<Allocation> allocation() {
      return Optional.of(
          new Allocation(
              List.of("STUB_"),
              new GpuVariables("STUB_JOB_ID", "STUB_GPUS", "STUB_GPUS"),
              List.of("STUB_HOSTFILE")));
    }

    @Override
    public Launch launch(StepContext step) {
      return Launches.withoutScheduler(step);
    }
  }

  /** For the service loader. */
  public StubScheduler() {}

  @Override
  public String id() {
    return "stub";
  }

  @Override
  public Portability portability() {
    return this;
  }

  @Override
  public Optional<Vocabulary> vocabulary() {
    return Optional.of(
        new Vocabulary("Stub", List.of("STUB_"), List.of("stubsub"), "use ${job.id}"));
  }

  @Override
  public Set<Class<?>> extensions() {
    return Set.of(Options.class);
  }

  @Override
  public List<Diagnostic> settingsLostOn(String target, JobSpec job) {
    return PortabilityCheck.lost(List.of("stub.priority"), target);
  }

  @Override
  public Map<String, Render<JobSpec>> jobTargets() {
    return Map.of(
        id(), (job, site, templates) -> BatchScript.render(this, job, site, templates).files());
  }

  @Override
  public Map<String, Render<Workflow>> workflowTargets() {
    return Map.of(
        id(),
        (workflow, site, templates) ->
            SubmitScript.of(this, workflow, site, templates).asFile(workflow.name()));
  }

  @Override
  public ClusterClient connect(Site site, Templates templates, Host host) {
    throw new UnsupportedOperationException("the stub only renders");
  }

  @Override
  public ScriptLayout layout() {
    return new ScriptLayout(
        OutputTemplate.withBlocks(
            ResourceFiles.of(StubScheduler.class::getResourceAsStream), "stub.ftl"),
        id());
  }

  @Override
  public String extension() {
    return ".stub";
  }

  @Override
  public Request request(JobSpec job, Site site, Report report) {
    JobChecks.check(job, report);
    Services.checkPortability(this, job, report);
    return new Request(job);
  }

  @Override
  public Platform platform(Request request) {
    return request;
  }

  @Override
  public List<List<Directive>> directives(Request request, Report report) {
    String name = TextFile.stem(request.job().name());
    return List.of(List.of(new Directive("name", Optional.of(name), "-N " + name, "name")));
  }

  @Override
  public List<Directive> ignoredIn(String script, List<List<Directive>> directives) {
    return directives.get(0).stream()
        .filter(one -> !script.contains("\n#STUB " + one.text()))
        .toList();
  }

  @Override
  public SubmitProgram program() {
    return new SubmitProgram(
        "stubsub",
        "",
        "queue_job() { reply=$(\"${@:2}\") handle=${reply%.*}; }\nrelease_jobs() { :; }");
  }

  @Override
  public String submitCommand(Request request, List<Prerequisite> parents, boolean held) {
    List<String> parentIds = parents.stream().map(Prerequisite::id).toList();
    return "stubsub --after=\"" + String.join(",", parentIds) + '"';
  }
}
