package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.internal.site.PoolFit;
import dev.jobwright.condor.internal.statement.CommandList;
import dev.jobwright.condor.internal.statement.NativeCommandCheck;
import dev.jobwright.condor.internal.statement.SubmitCommand;
import dev.jobwright.condor.internal.syntax.SubmitText;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.check.JobChecks;
import dev.jobwright.core.internal.model.LeastVersions;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Services;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes a job as a file for {@code condor_submit}, with a wrapper if it needs one. */
public final class SubmitFile {
  static final String TARGET = "condor";

  private SubmitFile() {}

  public static Artifacts render(JobSpec job, Site site, Templates templates) {
    return render(job, site, templates, TextFile.stem(job.name()));
  }

  /** The same, with file names that begin with the stem. */
  public static Artifacts render(JobSpec job, Site site, Templates templates, String stem) {
    return prepare(job, site, templates, stem).files();
  }

  /** A job's generated files, and the submitter's own that it needs. */
  public record Prepared(Artifacts files, InputFiles inputs) {}

  /** Renders a job for a client, which can look at its inputs. */
  public static Prepared prepare(JobSpec job, Site site, Templates templates, String stem) {
    SubmitContext context = SubmitContext.of(job, site, stem);
    Report report = context.report();
    CommandList commands = context.commands();
    JobChecks.check(job, report);
    LeastVersions.check(site, "htcondor", report);
    LeastVersions.check(site, "bash", report);
    PoolFit.check(job, site, report);
    Services.checkPortability(CondorPortability.INSTANCE, job, report);
    NativeCommandCheck.check(context.options().commands(), report);

    commands.addDefault("batch_name", batchName(job.name()));
    Optional<JobContainerCommands> container = JobContainerCommands.choose(context);
    container.ifPresent(jobContainer -> jobContainer.addCommands(context));
    SubmitContext running = container.isPresent() ? context.withoutSiteSetup() : context;
    Optional<Artifact> script = new ExecutableCommands(running, container).add(templates);
    commands.startGroup(SubmitCommand.Group.LOGS);
    List<Word> written = new ArrayList<>(LogCommands.add(context));
    commands.startGroup(SubmitCommand.Group.RESOURCES);
    new ResourceCommands(context).add();
    commands.startGroup(SubmitCommand.Group.FILES);
    TransferCommands.Outcome moved =
        new TransferCommands(context).add(container, script.isPresent());
    written.addAll(moved.destinations());
    new EndCommands(context).add(moved.transfer(), script.isPresent());
    commands.startGroup(SubmitCommand.Group.POLICY);
    new PolicyCommands(context).add(moved.transfer());
    SpoolCommands.add(context);
    ScratchCommands.check(context, container.isPresent());

    List<Artifact> files = new ArrayList<>();
    files.add(new TextFile(stem + ".sub", SubmitLayout.render(context, templates), false));
    script.ifPresent(files::add);
    return new Prepared(
        new ArtifactSet(files, report.orThrow(), context.directories(written)), moved.inputs());
  }

  /** The name is only for display, so a plainer one replaces it if the file cannot hold it. */
  private static String batchName(String name) {
    return SubmitText.value(Word.text(name))
        .filter(value -> !value.startsWith("\""))
        .orElseGet(() -> TextFile.stem(name));
  }
}
