package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.internal.syntax.SubmitText;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.check.JobChecks;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.output.UserTemplates;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Services;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes a job as a file for {@code condor_submit}, with a wrapper if it needs one. */
public final class SubmitFile {
  static final String TARGET = "condor";

  private SubmitFile() {}

  public static Artifacts render(JobSpec job, Site site, Templates templates) {
    return render(job, site, templates, TextFile.stem(job.name()));
  }

  /** The same, with file names that begin with the stem. */
  public static Artifacts render(JobSpec job, Site site, Templates templates, String stem) {
    SubmitContext submission = SubmitContext.of(job, site, stem);
    Report report = submission.report();
    CommandList commands = submission.commands();
    JobChecks.check(job, report);
    PoolFit.check(job, site, report);
    Services.checkPortability(CondorPortability.INSTANCE, job, report);
    NativeCommandCheck.check(submission.options().commands(), report);

    commands.addDefault("batch_name", batchName(job.name()));
    Optional<JobContainerCommands> container = JobContainerCommands.choose(submission);
    container.ifPresent(held -> held.addCommands(submission));
    SubmitContext running = container.isPresent() ? submission.withoutSiteSetup() : submission;
    Optional<Artifact> script = new Program(running, container).add(templates);
    commands.startGroup(SubmitCommand.Group.LOGS);
    List<Word> written = new ArrayList<>(LogCommands.add(submission));
    commands.startGroup(SubmitCommand.Group.RESOURCES);
    new ResourceCommands(submission).add();
    commands.startGroup(SubmitCommand.Group.FILES);
    written.addAll(new TransferCommands(submission).add(container, script.isPresent()));
    commands.startGroup(SubmitCommand.Group.POLICY);
    new PolicyCommands(submission).add();

    List<Artifact> files = new ArrayList<>();
    files.add(new TextFile(stem + ".sub", SubmitLayout.render(submission, templates), false));
    script.ifPresent(files::add);
    return new ArtifactSet(files, report.orThrow(), submission.directories(written));
  }



  /** The name is only for display, so a plainer one replaces it if the file cannot hold it. */
  private static String batchName(String name) {
    return SubmitText.value(Word.text(name))
        .filter(value -> !value.startsWith("\""))
        .orElseGet(() -> TextFile.stem(name));
  }
}
