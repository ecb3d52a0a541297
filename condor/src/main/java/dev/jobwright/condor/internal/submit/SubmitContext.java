package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.CondorOptions;
import dev.jobwright.condor.CondorSite;
import dev.jobwright.condor.FileTransfer;
import dev.jobwright.condor.NativeCommand;
import dev.jobwright.condor.internal.site.CondorExtensions;
import dev.jobwright.condor.internal.statement.CommandList;
import dev.jobwright.condor.internal.statement.NativeCommands;
import dev.jobwright.condor.internal.statement.QueueStatement;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.WordResolver;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The state of one rendering of one job as a submit file. */
record SubmitContext(
    JobSpec job,
    Site site,
    String stem,
    CondorOptions options,
    NativeCommands natives,
    QueueStatement queue,
    CommandList commands,
    Report report) {

  static SubmitContext of(JobSpec job, Site site, String stem) {
    Report report = new Report(job);
    CondorOptions options = CondorExtensions.options(job);
    NativeCommands natives = new NativeCommands(options.commands());
    return new SubmitContext(
        job,
        site,
        stem,
        options,
        natives,
        new QueueStatement(job, natives.hasAny("queue")),
        new CommandList(options.defaults(), report),
        report);
  }

  /** The same for a container that HTCondor starts: the site's set-up is written for the node. */
  SubmitContext withoutSiteSetup() {
    if (site.setup().isEmpty()) {
      return this;
    }
    report.note(
        CoreCode.IGNORED,
        "site.setup",
        "HTCondor starts this job inside its container, so the site's set-up does not run",
        "to have it run, set condor.containerStyle to wrapper");
    return new SubmitContext(
        job, Jobs.withoutSetup(site), stem, options, natives, queue, commands, report);
  }

  CondorSite pool() {
    return CondorExtensions.site(site);
  }

  /** Whether files are to be moved, if the job or the site says. */
  Optional<FileTransfer> chosenTransfer() {
    boolean hasScratch = job.scratch().isPresent();
    return options
        .transfer()
        .or(() -> natives.find("should_transfer_files").map(SubmitContext::transfer))
        .or(() -> pool().transfer().filter(of -> !hasScratch || of != FileTransfer.IF_NEEDED))
        .or(() -> Optional.of(FileTransfer.ALWAYS).filter(always -> pool().spool() || hasScratch));
  }

  /** Whether the job is written for a node that does not share the file system. */
  boolean expectsTransfer() {
    FileTransfer transfer = chosenTransfer().orElse(FileTransfer.IF_NEEDED);
    boolean declaresFiles = !job.inputFiles().isEmpty() || !job.outputFiles().isEmpty();
    return transfer == FileTransfer.ALWAYS || (transfer == FileTransfer.IF_NEEDED && declaresFiles);
  }

  /** Whether the job has a policy that releases it from a hold. */
  boolean hasReleasePolicy() {
    return options.releaseWhen().isPresent() || natives.hasAny("periodic_release");
  }

  private static FileTransfer transfer(NativeCommand command) {
    return switch (command.value().toLowerCase(Locale.ROOT)) {
      case "yes", "true", "always" -> FileTransfer.ALWAYS;
      case "no", "false", "never" -> FileTransfer.NEVER;
      default -> FileTransfer.IF_NEEDED;
    };
  }

  /** The directories of these files, where known, relative to the submit directory. */
  List<String> directories(List<Word> files) {
    String initial = natives.find("initialdir").map(NativeCommand::value).orElse("");
    if (initial.contains("$")) {
      return Jobs.logDirectories(
          job, files.stream().filter(file -> !Words.isRelative(file)).toList());
    }
    return Jobs.logDirectories(
        initial.isEmpty() ? job : job.toBuilder().workdir(initial).build(), files);
  }

  /** The word with macros for its references. Reports an error for one that has no macro. */
  Optional<Word> withMacros(String field, Word word) {
    WordResolver words = new WordResolver(job, CondorPlatform.PLAIN, report);
    words.check(field, word);
    for (WordPart part : Words.parts(word)) {
      if (queue.withMacros(Words.of(part)).isPresent()) {
        continue;
      }
      if (part.kind() != WordPart.Kind.ROW) {
        report.error(
            CoreCode.RUN_TIME_VALUE,
            field,
            "a submit file cannot read " + Words.of(part) + ", which is known only on the node",
            "write the value out, or pass it in as ${params.NAME}");
      } else if (words.columns().contains(part.value())) {
        report.error(
            CoreCode.CANNOT_ENCODE,
            field,
            "a submit file cannot hold the column "
                + part.value()
                + ": "
                + queue.whyNotHeld(part.value()),
            "change that, or name the file after ${array.index} or a plainer column");
      }
    }
    return queue.withMacros(word);
  }

  /** Adds a command whose value is a word of the user's. */
  void addWord(String field, String name, Word word) {
    withMacros(field, word).ifPresent(value -> commands.addWord(field, name, value));
  }
}
