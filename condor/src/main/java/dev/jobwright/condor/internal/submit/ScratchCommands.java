package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.FileTransfer;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ScratchFile;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Sandbox;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;

/**
 * A job's scratch as HTCondor's own sandbox. HTCondor holds a failed job that lacks one of the
 * files that it is to bring back, so the wrapper collects those that exist in one folder.
 */
final class ScratchCommands {
  static final String SAVED = ".jobwright-saved";

  private ScratchCommands() {}

  /** Empty unless the job has scratch and HTCondor moves its files. */
  static Optional<Sandbox> sandbox(SubmitContext context) {
    return context.job().scratch().isPresent()
            && !context.chosenTransfer().equals(Optional.of(FileTransfer.NEVER))
        ? Optional.of(new Sandbox(SAVED))
        : Optional.empty();
  }

  /** Whether the wrapper makes a folder of its own, which needs bash and the node's paths. */
  static boolean isMadeByWrapper(SubmitContext context) {
    return context.job().scratch().isPresent()
        && (sandbox(context).isEmpty()
            || Jobs.scratchParent(context.job(), context.site()).isPresent());
  }

  /** The wrapper's first lines. A job that starts again may find the folder of its last start. */
  static List<String> firstLines(SubmitContext context) {
    return sandbox(context).isEmpty()
        ? List.of()
        : List.of("export JOBWRIGHT_SCRATCH=\"$PWD\"", "rm -rf " + SAVED + " && mkdir " + SAVED);
  }

  /** The steps' logs that come back without being declared. */
  static List<TransferPath> logs(SubmitContext context) {
    return sandbox(context).isEmpty()
        ? List.of()
        : ScratchFile.in(context.job()).stream()
            .filter(file -> file.role() == ScratchFile.Role.LOG && !file.differsByTask())
            .map(file -> new TransferPath(file.field(), file.path()))
            .toList();
  }

  static boolean hasOutputs(SubmitContext context) {
    return !context.job().outputFiles().isEmpty() || !logs(context).isEmpty();
  }

  /** The value of FailureFiles. The last slash means the folder's content. */
  static String failureFiles(SubmitContext context) {
    return sandbox(context).isPresent() ? "\"" + SAVED + "/\"" : "\"\"";
  }

  /** Reports what would work in a scratch folder elsewhere. Call it after all other commands. */
  static void check(SubmitContext context, boolean inJobContainer) {
    if (context.job().scratch().isPresent() && context.natives().has("universe", "parallel")) {
      context
          .report()
          .warning(
              CoreCode.NOT_ENFORCED,
              "scratch",
              "in the parallel universe the job may end with its first node, before the others have"
                  + " sent their outputs",
              "let the first node write the outputs");
    }
    if (sandbox(context).isEmpty()) {
      return;
    }
    if (hasOutputs(context)
        && (context.natives().hasAny("+FailureFiles")
            || context.commands().all().stream()
                .noneMatch(command -> command.name().equals("+FailureFiles")))) {
      context
          .report()
          .warning(
              CoreCode.NOT_ENFORCED,
              "scratch",
              "native commands decide what HTCondor brings back, so a failed job may lose its"
                  + " outputs",
              "remove those that say when files are moved or a job ends, and keep condor.defaults");
    }
    JobSpec job = context.job();
    List<String> known =
        NeededFile.in(context, inJobContainer).stream().map(NeededFile::field).toList();
    for (ScratchFile file : ScratchFile.in(job)) {
      if ((file.role() == ScratchFile.Role.USED || file.role() == ScratchFile.Role.LINK)
          && !known.contains(file.field())
          // An attempt finds the log of the one before it in the sandbox.
          && !(job.checkpoint().isPresent() && file.field().matches(".*\\.std(out|err)"))
          && !(inJobContainer && file.field().endsWith(".image"))) {
        requireInput(context, file.field(), file.path());
      }
    }
    // ScratchChecks has warned of set-up in a job's container.
    for (int i = 0; i < job.setup().size() && !Jobs.hasJobContainer(job); i++) {
      Optional<Word> folder = SetupAction.from(job.setup().get(i)).relativeFolder();
      if (folder.isPresent()) {
        requireInput(context, "setup[" + i + "]", folder.get());
      }
    }
  }

  private static void requireInput(SubmitContext context, String field, Word path) {
    String name = Jobs.plainPath(TransferPath.normalize(path)) + "/";
    if (Words.isRelative(path)
        && context.job().inputFiles().stream()
            .map(input -> Jobs.plainPath(TransferPath.normalize(input)) + "/")
            .noneMatch(input -> name.startsWith(input) || input.startsWith(name))) {
      context
          .report()
          .warning(
              CoreCode.MISSING_VALUE,
              field,
              Report.quote(path) + " is not among the files that travel to the node",
              "add it to files.in, unless the job makes it; if all nodes share the file system, set"
                  + " condor.transfer to never");
    }
  }
}
