package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.ContainerStyle;
import dev.jobwright.condor.FileTransfer;
import dev.jobwright.condor.internal.statement.CommandList;
import dev.jobwright.condor.internal.syntax.SubmitText;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides whether HTCondor transfers files to the node and back, and which. */
final class TransferCommands {

  private final SubmitContext context;
  private final JobSpec job;
  private final CommandList commands;
  private final Report report;
  private final boolean defaults;
  private final List<TransferPath> inputs = new ArrayList<>();
  private final List<TransferPath> outputs = new ArrayList<>();
  private final Map<TransferPath, TransferPath> remaps = new LinkedHashMap<>();

  TransferCommands(SubmitContext context) {
    this.context = context;
    this.job = context.job();
    this.commands = context.commands();
    this.report = context.report();
    this.defaults = context.options().defaults();
    for (Word path : job.inputFiles()) {
      inputs.add(new TransferPath("files.in[" + inputs.size() + "]", normalize(path)));
    }
    for (OutputFile file : job.outputFiles()) {
      TransferPath output =
          new TransferPath("files.out[" + outputs.size() + "]", normalize(file.path()));
      outputs.add(output);
      file.destination()
          .map(this::normalize)
          .filter(destination -> !destination.equals(output.path()))
          .ifPresent(
              destination -> remaps.put(output, new TransferPath(output.field(), destination)));
    }
    ScratchCommands.logs(context)
        .forEach(log -> outputs.add(new TransferPath(log.field(), normalize(log.path()))));
  }

  /**
   * What was decided.
   *
   * @param destinations those of remapped output files
   */
  record Outcome(FileTransfer transfer, List<Word> destinations, InputFiles inputs) {}

  /** Adds the commands. */
  Outcome add(Optional<JobContainerCommands> container, boolean wrapped) {
    if (wrapped && container.isEmpty()) {
      UrlImages.in(job).stream()
          .filter(image -> inputs.stream().noneMatch(input -> input.path().equals(image.path())))
          .forEach(inputs::add);
    }
    SecretFiles secrets = new SecretFiles(context, container.isPresent());
    secrets.check();
    inputs.addAll(secrets.relativeInputs());
    Optional<String> needsTransfer = fieldNeedingTransfer(container).or(secrets::forceTransfer);
    Optional<FileTransfer> chosen = context.chosenTransfer();
    boolean hidesWrapper = wrapped && container.isPresent() && Jobs.fixedWorkdir(job).isPresent();
    FileTransfer transfer =
        chosen.orElse(
            needsTransfer.isPresent() || hidesWrapper
                ? FileTransfer.ALWAYS
                : FileTransfer.IF_NEEDED);
    if (hidesWrapper
        && needsTransfer.isEmpty()
        && !chosen.equals(Optional.of(FileTransfer.ALWAYS))) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          "workdir",
          "of a shared file system the container sees only the workdir, so "
              + (chosen.isEmpty()
                  ? "the wrapper travels, and the job gets only the files in files.in"
                  : "the job fails unless its wrapper lies there"),
          "set condor.transfer to always, or to never and keep the generated files in the workdir");
    }
    if (needsTransfer.isPresent() && transfer != FileTransfer.ALWAYS && defaults) {
      report.error(
          CoreCode.CONFLICT,
          needsTransfer.get(),
          "HTCondor does this only when it moves files, and on a shared file system it would not",
          "set condor.transfer to always");
    }
    if (context.pool().spool() && transfer == FileTransfer.NEVER) {
      SpoolCommands.refuse(
          context, "condor.transfer", "a job's files have to be moved", "set it to always");
    }
    boolean declaresFiles = !inputs.isEmpty() || !outputs.isEmpty();
    if (context.options().transfer().isPresent()) {
      commands.add("condor.transfer", "should_transfer_files", spelling(transfer));
    } else if (chosen.isPresent() || transfer == FileTransfer.ALWAYS || declaresFiles) {
      commands.addDefault("should_transfer_files", spelling(transfer));
    }
    if (transfer == FileTransfer.NEVER) {
      if (context.options().transferExecutable().orElse(false)) {
        report.error(
            CoreCode.CONFLICT,
            "condor.transferExecutable",
            "the program cannot travel, since no files are moved",
            "remove it, or set condor.transfer to always");
      }
      return new Outcome(transfer, List.of(), InputFiles.NONE);
    }
    if (wrapped
        && container
            .filter(jobContainer -> jobContainer.style() != ContainerStyle.SINGULARITY_IMAGE)
            .isPresent()) {
      // These universes would take the wrapper's absolute path for one inside the image.
      commands.add("", "transfer_executable", true);
    }
    if (Jobs.hasRunTimeWorkdir(job) && declaresFiles) {
      report.error(
          CoreCode.RUN_TIME_VALUE,
          "workdir",
          "the job's files count from a workdir that is known only after they are moved",
          "give a fixed workdir, or set condor.transfer to never");
    }
    if (wrapped
        && !Jobs.hasRunTimeWorkdir(job)
        && !context.natives().hasAny("transfer_input_files")) {
      boolean expectsTransfer = transfer == FileTransfer.ALWAYS || declaresFiles;
      NeededFile.in(context, container.isPresent())
          .forEach(file -> addNeeded(file, expectsTransfer));
    }
    List<TransferPath> jars =
        ClassPathFiles.in(context, transfer == FileTransfer.ALWAYS || declaresFiles);
    TransferLists lists = new TransferLists(context);
    lists.add(
        inputs.isEmpty() && !jars.isEmpty() ? jars.get(0).field() : "files.in",
        "transfer_input_files",
        Copies.plusAll(inputs, jars),
        Copies.plusAll(secrets.otherEntries(inputs), EarlierLogs.asInputs(context)));
    lists.add("files.out", "transfer_output_files", outputs, List.of());
    if (job.scratch().isPresent() && outputs.isEmpty()) {
      // With no list, every new file would come back.
      commands.addDefault("transfer_output_files", "\"\"");
    }
    lists.addRemaps(remaps, !outputs.isEmpty());
    if (defaults) {
      lists.preserveDirectories(Copies.plusAll(inputs, outputs));
      lists.refuseSpooledPaths(inputs);
      warnOfStepLogs(transfer == FileTransfer.ALWAYS || declaresFiles);
    }
    return new Outcome(
        transfer,
        remaps.values().stream().filter(entry -> !entry.isUrl()).map(TransferPath::path).toList(),
        defaults ? InputFiles.checked(context, withImage(container), transfer) : InputFiles.NONE);
  }

  /** The inputs, and an image that HTCondor moves by itself. */
  private List<TransferPath> withImage(Optional<JobContainerCommands> container) {
    return container
        .filter(
            jobContainer -> jobContainer.needsTransfer() && jobContainer.spec().image().isPath())
        .map(
            jobContainer ->
                new TransferPath(
                    jobContainer.field() + ".image", normalize(jobContainer.spec().image().word())))
        .map(image -> Copies.plus(inputs, image))
        .orElse(inputs);
  }

  /** The first field that works only if files are transferred. */
  private Optional<String> fieldNeedingTransfer(Optional<JobContainerCommands> container) {
    return Stream.concat(remaps.keySet().stream(), inputs.stream().filter(TransferPath::isUrl))
        .map(TransferPath::field)
        .findFirst()
        .or(() -> ScratchCommands.sandbox(context).map(any -> "scratch"))
        .or(
            () ->
                container
                    .filter(JobContainerCommands::needsTransfer)
                    .map(JobContainerCommands::field));
  }

  private void addNeeded(NeededFile file, boolean expectsTransfer) {
    Word word = normalize(Word.text(file.path()));
    String path = Words.leadingText(word);
    if (isAmongInputs(path)) {
      return;
    }
    if (file.existsAlready()
        && !TransferPath.goesUp(path)
        && !TransferLists.BREAKS_LIST.matcher(path).find()
        && SubmitText.value(word).isPresent()) {
      inputs.add(new TransferPath(file.field(), word));
    } else if (expectsTransfer || file.existsAlready()) {
      String message = Report.quote(path) + " is not among the files that travel to the node";
      String remedy =
          file.existsAlready()
              ? "give it a plain name below the job's directory, or an absolute path on the nodes;"
                  + " if all nodes share the file system, set condor.transfer to never"
              : "add it to files.in, unless the job makes it";
      // A step often makes the next one's files, but set-up seldom makes the first one's.
      if (file.existsAlready()
          || file.field().startsWith(Jobs.stepField(0))
          || job.scratch().isPresent()) {
        report.warning(CoreCode.MISSING_VALUE, file.field(), message, remedy);
      } else {
        report.note(CoreCode.MISSING_VALUE, file.field(), message, remedy);
      }
    }
  }

  private boolean isAmongInputs(String path) {
    return inputs.stream()
        .filter(entry -> entry.path().asText().isPresent())
        .map(TransferPath::onNode)
        .anyMatch(input -> path.equals(input) || path.startsWith(input + "/"));
  }

  /** With no list, HTCondor brings back the new files at the top of the scratch directory. */
  private void warnOfStepLogs(boolean expectsTransfer) {
    if (!expectsTransfer
        || job.scratch().isPresent()
        || context.natives().hasAny("transfer_output_files")) {
      return;
    }
    StepLog.in(job)
        .forEach(
            log -> {
              String path = TransferPath.collapseDots(normalize(log.path()).toString());
              if ((!outputs.isEmpty() || path.contains("/"))
                  && outputs.stream()
                      .noneMatch(output -> (path + "/").startsWith(output.path() + "/"))) {
                report.warning(
                    CoreCode.MISSING_VALUE,
                    log.field(),
                    Report.quote(path) + " is not among the files that come back from the node",
                    "add it to files.out, unless only the job itself reads it");
              }
            });
  }

  private Word normalize(Word path) {
    Word named = Words.named(path, job.name());
    return defaults && !TransferPath.isUrl(path) ? TransferPath.normalize(named) : named;
  }

  private static String spelling(FileTransfer transfer) {
    return switch (transfer) {
      case ALWAYS -> "YES";
      case IF_NEEDED -> "IF_NEEDED";
      case NEVER -> "NO";
    };
  }
}
