package dev.jobwright.slurm.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.batch.ArrayDialect;
import dev.jobwright.core.internal.batch.BatchDialect;
import dev.jobwright.core.internal.batch.Directive;
import dev.jobwright.core.internal.batch.FollowUp;
import dev.jobwright.core.internal.batch.SubmitProgram;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.output.Quoting;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.runs.RunPlan.Prerequisite;
import dev.jobwright.core.internal.script.ScriptLayout;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.staging.RequiredFile;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.slurm.internal.directive.DirectiveCheck;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.DirectiveQuoting;
import dev.jobwright.slurm.internal.option.RenderedOption;
import dev.jobwright.slurm.internal.request.AttemptLogs;
import dev.jobwright.slurm.internal.request.Request;
import dev.jobwright.slurm.internal.step.SlurmPlatform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** How scripts for {@code sbatch} are written and queued. */
public final class SlurmDialect implements BatchDialect<Request> {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> SlurmDialect.class.getResourceAsStream(file));
  private static final ScriptLayout SCRIPT =
      new ScriptLayout(
          OutputTemplate.replaceable(FILES, Templates.Output.SLURM),
          "slurm",
          Optional.of("#SBATCH"));
  private static final Layout SBATCH = Layout.load(FILES, "sbatch.ftl");

  public static final SlurmDialect INSTANCE = new SlurmDialect();

  private static final class Program {
    static final SubmitProgram SBATCH =
        new SubmitProgram(
            "sbatch", FILES.shell("leave-parent-job.sh"), FILES.shell("queue-job.sh"));
  }

  private SlurmDialect() {}

  @Override
  public ScriptLayout layout() {
    return SCRIPT;
  }

  @Override
  public String extension() {
    return ".sbatch";
  }

  @Override
  public Request request(JobSpec job, Site site, Report report) {
    return Request.of(AllocationCommand.SBATCH, job, site, report);
  }

  @Override
  public Platform platform(Request request) {
    return new SlurmPlatform(request);
  }

  @Override
  public List<List<Directive>> directives(Request request, Report report) {
    List<List<Directive>> components = new ArrayList<>(1);
    for (Request.Component component : request.components()) {
      List<Directive> directives = new ArrayList<>(16);
      for (RenderedOption option : component.options().all()) {
        BatchChecks.checkOption(option, request, report);
        directives.add(option.directive(report));
      }
      components.add(directives);
    }
    return components;
  }

  @Override
  public Quoting quoting() {
    return new DirectiveQuoting();
  }

  @Override
  public List<Directive> ignoredIn(String script, List<List<Directive>> directives) {
    return DirectiveCheck.ignoredIn(script, directives);
  }

  @Override
  public void checkScript(Request request, String script, Report report) {
    BatchChecks.checkScript(request, script, report);
  }

  @Override
  public Optional<String> submitDirectoryVariable() {
    return Optional.of("SLURM_SUBMIT_DIR");
  }

  @Override
  public int longestScript() {
    return BatchChecks.LONGEST_SCRIPT;
  }

  @Override
  public Optional<ArrayDialect<Request>> arrays() {
    return Optional.of(SlurmArrays.INSTANCE);
  }

  @Override
  public SubmitProgram program() {
    return Program.SBATCH;
  }

  @Override
  public List<RequiredFile> requiredFiles(Request request, List<RequiredFile> files) {
    Predicate<String> has = option -> request.options().find(option).isPresent();
    if (has.test("container") || (has.test("chdir") && request.job().workdir().isEmpty())) {
      return List.of(); // A native option moves the job to where we cannot look.
    }
    return Stream.of("dependency", "begin", "hold").anyMatch(has)
        ? files.stream().map(RequiredFile::afterOtherJobs).toList()
        : files;
  }

  @Override
  public String submitCommand(Request request, List<Prerequisite> parents, boolean held) {
    String mode = held || Dependencies.needHold(parents) ? "--parsable --hold" : "--parsable";
    return sbatch(
        request, AttemptLogs.mayAppend(request) ? mode + " --open-mode=append" : mode, parents);
  }

  @Override
  public Optional<FollowUp> followUp(Request request, List<Prerequisite> parents) {
    return Dependencies.pairing(
        parents, request.options().value("dependency"), !asksForHold(request));
  }

  @Override
  public boolean asksForHold(Request request) {
    return request.options().find("hold").isPresent();
  }

  /** The call that has {@code sbatch} judge a script, and queue nothing. */
  public String testCommand(Request request) {
    return sbatch(request, "--test-only", List.of());
  }

  @Override
  public void checkSubmission(Request request, Report report) {
    BatchChecks.checkSubmission(request, report);
  }

  @Override
  public void checkDependency(Request request, Request parent, String field, Report report) {
    BatchChecks.checkDependency(request, parent, field, report);
  }

  private static String sbatch(Request request, String mode, List<Prerequisite> parents) {
    Map<String, Object> values = new HashMap<>();
    values.put("unset", Encoded.each(InputVariables.overruling(request)));
    values.put("mode", new Encoded(mode));
    if (!parents.isEmpty()) {
      values.put("dependencies", new Encoded(Dependencies.list(parents)));
    }
    // The command line overrules the script's own --dependency, so that is given again.
    request.options().value("dependency").ifPresent(own -> values.put("ownDependency", "," + own));
    return SBATCH.code(values, Shell.BASH);
  }
}
