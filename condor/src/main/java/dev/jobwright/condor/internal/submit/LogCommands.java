package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.CondorOptions;
import dev.jobwright.condor.NativeCommand;
import dev.jobwright.condor.internal.statement.CommandList;
import dev.jobwright.condor.internal.syntax.SubmitText;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The job's directory, its two logs and its event log. */
final class LogCommands {
  static final Word NOWHERE = Word.text("/dev/null");

  private LogCommands() {}

  /** Adds the commands, and gives the files that HTCondor will open. */
  static List<Word> add(SubmitContext context) {
    JobSpec job = context.job();
    CondorOptions options = context.options();
    CommandList commands = context.commands();
    Jobs.fixedWorkdir(job)
        .ifPresent(directory -> commands.addWord("workdir", "initialdir", Word.text(directory)));
    Word stem = Word.text(TextFile.stem(job.name()) + "-");
    if (job.stdout().isPresent()) {
      context.addWord("stdout", "output", job.stdout().get());
    } else {
      addDefault(context, "output", usualLog(job, ".out"));
    }
    Optional<NativeCommand> nativeOutput = context.natives().find("output");
    if (job.stderr().isPresent()) {
      context.addWord("stderr", "error", job.stderr().get());
    } else if (options.streamLogs()) {
      addDefault(context, "error", usualLog(job, ".err"));
    } else if (job.stdout().isPresent()) {
      context
          .queue()
          .withMacros(job.stdout().get())
          .flatMap(SubmitText::value)
          .ifPresent(log -> commands.add("", "error", log));
    } else if (nativeOutput.isPresent()) {
      commands.addDefault("error", "$(" + nativeOutput.get().name() + ")");
    } else {
      addDefault(context, "error", usualLog(job, ".out"));
    }
    if (options.eventLog().isPresent()) {
      context.addWord("condor.eventLog", "log", options.eventLog().get());
    } else {
      addDefault(context, "log", stem.append(Word.arrayId()).append(".log"));
    }
    if (options.streamLogs()) {
      addStreaming(context);
    }
    List<Word> files = new ArrayList<>(Jobs.logs(job));
    job.stdout().ifPresent(log -> checkFolder(context, "stdout", log));
    job.stderr().ifPresent(log -> checkFolder(context, "stderr", log));
    options.eventLog().ifPresent(log -> checkFolder(context, "condor.eventLog", log));
    options.eventLog().ifPresent(files::add);
    return files;
  }

  /** The log of a job that names none. */
  static Word usualLog(JobSpec job, String suffix) {
    return Word.text(TextFile.stem(job.name()) + "-").append(Word.jobId()).append(suffix);
  }

  private static void addDefault(SubmitContext context, String name, Word file) {
    context
        .commands()
        .addDefault(
            name, context.queue().withMacros(file).flatMap(SubmitText::value).orElseThrow());
  }

  private static void addStreaming(SubmitContext context) {
    JobSpec job = context.job();
    context.commands().add("condor.streamLogs", "stream_output", true);
    context.commands().add("condor.streamLogs", "stream_error", true);
    if (job.stdout().filter(log -> !log.equals(NOWHERE)).isPresent()
        && job.stdout().equals(job.stderr().or(job::stdout))) {
      context
          .report()
          .error(
              CoreCode.CONFLICT,
              "condor.streamLogs",
              "two streams into one file overwrite each other",
              "give stderr a file of its own");
    }
  }

  private static void checkFolder(SubmitContext context, String field, Word log) {
    JobSpec job = context.job();
    if (Words.parts(Words.named(log, job.name())).stream()
        .dropWhile(part -> part.kind() == WordPart.Kind.TEXT)
        .anyMatch(part -> part.value().contains("/"))) {
      context
          .report()
          .warning(
              CoreCode.LOG_DIRECTORY,
              field,
              "the log's folder differs from job to job, and HTCondor does not create it",
              "keep ids and indices in the file's name, or create all folders first");
      return;
    }
    for (String directory : context.directories(List.of(log))) {
      context
          .report()
          .note(
              CoreCode.LOG_DIRECTORY,
              field,
              "the folder " + Report.quote(directory) + " must exist; HTCondor does not create it",
              "run mkdir -p " + Shell.BASH.quote(directory) + " before condor_submit");
    }
  }
}
