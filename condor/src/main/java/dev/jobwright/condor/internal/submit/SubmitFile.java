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

  /** With files that are named after the stem. */
  public static Artifacts render(JobSpec job, Site site, Templates templates, String stem) {
    SubmitContext submission = SubmitContext.of(job, site, stem);
    Report report = submission.report();
    CommandList commands = submission.commands();
    JobChecks.check(job, report);
    PoolFit.check(job, site, report);
    Services.checkPortability(CondorPortability.INSTANCE, job, report);
    submission.natives().check(report);

    commands.addDefault("batch_name", batchName(job.name()));
    Optional<JobContainerCommands> container = JobContainerCommands.choose(submission);
    container.ifPresent(held -> held.addCommands(submission));
    SubmitContext running = container.isPresent() ? submission.withoutSiteSetup() : submission;
    Optional<Artifact> script = new Program(running, container).add(templates);
    commands.nextGroup();
    List<Word> written = new ArrayList<>(LogCommands.add(submission));
    commands.nextGroup();
    new ResourceCommands(submission).add();
    commands.nextGroup();
    written.addAll(new TransferCommands(submission).add(container, script.isPresent()));
    commands.nextGroup();
    new PolicyCommands(submission).add();

    List<Artifact> files = new ArrayList<>();
    files.add(new TextFile(stem + ".sub", text(submission, templates), false));
    script.ifPresent(files::add);
    return new ArtifactSet(files, report.orThrow(), submission.directories(written));
  }

  /** The user's block ends before the first queue statement, so that what it adds takes effect. */
  private static String text(SubmitContext submission, Templates templates) {
    JobSpec job = submission.job();
    List<String> lines =
        submission.natives().merge(submission.commands().all(), submission.report());
    List<String> commands =
        lines.stream().takeWhile(line -> !line.matches("(?s)(queue|if)( .*)?")).toList();
    List<String> rest = new ArrayList<>(lines.subList(commands.size(), lines.size()));
    boolean endsBlank = !commands.isEmpty() && commands.get(commands.size() - 1).isEmpty();
    String block =
        UserTemplates.of(templates)
            .block(
                Templates.Block.DIRECTIVES,
                (endsBlank ? commands.subList(0, commands.size() - 1) : commands)
                    .stream().map(line -> line + "\n").collect(Collectors.joining()),
                job.name(),
                TARGET);
    if (!submission.natives().hasAny("queue")) {
      rest.addAll(submission.queue().lines(block + String.join("\n", rest)));
    } else if (Jobs.array(job).isPresent()) {
      submission
          .report()
          .error(
              CoreCode.CONFLICT,
              "condor.commands.queue",
              "the job's "
                  + (job.rows().isEmpty() ? "array" : "rows")
                  + " already make a queue statement",
              "keep one of the two");
    }
    return block + "\n" + String.join("\n", rest) + "\n";
  }

  /** The name is only shown, so one that the file cannot hold gives way to a plainer one. */
  private static String batchName(String name) {
    return SubmitText.value(Word.text(name))
        .filter(value -> !value.startsWith("\""))
        .orElseGet(() -> TextFile.stem(name));
  }
}
