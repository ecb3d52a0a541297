package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.ContainerStyle;
import dev.jobwright.condor.FileTransfer;
import dev.jobwright.condor.NativeCommand;
import dev.jobwright.condor.internal.syntax.SubmitText;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.CompositeWord;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that travel to the node and back. */
final class TransferCommands {
  private static final Pattern URL = Pattern.compile("(?s)[A-Za-z][A-Za-z0-9+.-]*://.*");

  /** Lists are split at commas and trimmed; remaps have further separators, and no sound escape. */
  private static final Pattern BREAKS_LIST = Pattern.compile(",|^\\s|\\s\\z|^\"\"\\z");

  private static final Pattern BREAKS_REMAP = Pattern.compile("[;=\\\\\"]|^\\s|\\s\\z");

  /** A path, and the field that names it. */
  private record Entry(String field, Word path) {}

  private final SubmitContext submission;
  private final JobSpec job;
  private final CommandList commands;
  private final Report report;
  private final boolean defaults;
  private final List<Entry> inputs = new ArrayList<>();
  private final List<Entry> outputs = new ArrayList<>();
  private final Map<Entry, Entry> remaps = new LinkedHashMap<>();

  TransferCommands(SubmitContext submission) {
    this.submission = submission;
    this.job = submission.job();
    this.commands = submission.commands();
    this.report = submission.report();
    this.defaults = submission.options().defaults();
    for (Word path : job.inputFiles()) {
      inputs.add(new Entry("files.in[" + inputs.size() + "]", tidy(path)));
    }
    for (OutputFile file : job.outputFiles()) {
      Entry output = new Entry("files.out[" + outputs.size() + "]", tidy(file.path()));
      outputs.add(output);
      file.destination()
          .map(this::tidy)
          .filter(destination -> !destination.equals(output.path()))
          .ifPresent(destination -> remaps.put(output, new Entry(output.field(), destination)));
    }
  }

  /** Adds the commands, and gives the files that are written on the way back. */
  List<Word> add(Optional<JobContainerCommands> container, boolean wrapped) {
    Optional<String> mustMove = whatMustMove(container);
    Optional<FileTransfer> chosen = chosen();
    boolean hidesWrapper = wrapped && container.isPresent() && Jobs.fixedWorkdir(job).isPresent();
    FileTransfer transfer =
        chosen.orElse(
            mustMove.isPresent() || hidesWrapper ? FileTransfer.ALWAYS : FileTransfer.IF_NEEDED);
    if (hidesWrapper && mustMove.isEmpty() && !chosen.equals(Optional.of(FileTransfer.ALWAYS))) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          "workdir",
          "of a shared file system the container sees only the workdir, so "
              + (chosen.isEmpty()
                  ? "the wrapper travels, and the job gets only the files in files.in"
                  : "the job fails unless its wrapper lies there"),
          "set condor.transfer to always, or to never and keep the generated files in the workdir");
    }
    if (mustMove.isPresent() && transfer != FileTransfer.ALWAYS && defaults) {
      report.error(
          CoreCode.CONFLICT,
          mustMove.get(),
          "HTCondor does this only when it moves files, and on a shared file system it would not",
          "set condor.transfer to always");
    }
    boolean declaresFiles = !inputs.isEmpty() || !outputs.isEmpty();
    if (submission.options().transfer().isPresent()) {
      commands.add("condor.transfer", "should_transfer_files", spelling(transfer));
    } else if (chosen.isPresent() || transfer == FileTransfer.ALWAYS || declaresFiles) {
      commands.addDefault("should_transfer_files", spelling(transfer));
    }
    if (transfer == FileTransfer.NEVER) {
      if (submission.options().transferExecutable().orElse(false)) {
        report.error(
            CoreCode.CONFLICT,
            "condor.transferExecutable",
            "the program cannot travel, since no files are moved",
            "remove it, or set condor.transfer to always");
      }
      return List.of();
    }
    if (wrapped
        && container.filter(held -> held.style() != ContainerStyle.SINGULARITY_IMAGE).isPresent()) {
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
        && !submission.natives().hasAny("transfer_input_files")) {
      boolean expectsTransfer = transfer == FileTransfer.ALWAYS || declaresFiles;
      NeededFile.in(submission, container.isPresent())
          .forEach(file -> addNeeded(file, expectsTransfer));
    }
    addList("files.in", "transfer_input_files", inputs);
    addList("files.out", "transfer_output_files", outputs);
    addRemaps();
    if (defaults) {
      keepFolders();
      warnOfStepLogs(transfer == FileTransfer.ALWAYS || declaresFiles);
      endOnFailure();
    }
    return remaps.values().stream().filter(entry -> !isUrl(entry)).map(Entry::path).toList();
  }

  private Optional<FileTransfer> chosen() {
    return submission
        .options()
        .transfer()
        .or(() -> submission.natives().find("should_transfer_files").map(TransferCommands::meaning))
        .or(submission.pool()::transfer);
  }

  /** The first field that means nothing unless files are moved. */
  private Optional<String> whatMustMove(Optional<JobContainerCommands> container) {
    return Stream.concat(remaps.keySet().stream(), inputs.stream().filter(TransferCommands::isUrl))
        .map(Entry::field)
        .findFirst()
        .or(
            () ->
                container
                    .filter(JobContainerCommands::needsTransfer)
                    .map(JobContainerCommands::field));
  }

  private void addNeeded(NeededFile file, boolean expectsTransfer) {
    Word word = tidy(Word.text(file.path()));
    String path = Words.leadingText(word);
    if (isAmongInputs(path)) {
      return;
    }
    if (file.existsAlready()
        && !climbs(path)
        && !BREAKS_LIST.matcher(path).find()
        && SubmitText.value(word).isPresent()) {
      inputs.add(new Entry(file.field(), word));
    } else if (expectsTransfer) {
      report.note(
          CoreCode.MISSING_VALUE,
          file.field(),
          Report.quote(path) + " is not among the files that travel to the node",
          "add it to files.in, unless the job makes it");
    }
  }

  private boolean isAmongInputs(String path) {
    return inputs.stream()
        .filter(entry -> entry.path().asText().isPresent())
        .map(TransferCommands::onNode)
        .anyMatch(input -> path.equals(input) || path.startsWith(input + "/"));
  }

  private static String onNode(Entry input) {
    Word path = input.path();
    return Words.leadingText(isUrl(input) || !Words.isRelative(path) ? Words.lastName(path) : path);
  }

  private void addList(String field, String command, List<Entry> entries) {
    List<Word> paths = new ArrayList<>();
    entries.forEach(entry -> written(entry, BREAKS_LIST, "a comma").ifPresent(paths::add));
    if (!paths.isEmpty()) {
      commands.addWord(field, command, SubmitText.join(", ", paths));
    }
  }

  private void addRemaps() {
    List<Word> pairs = new ArrayList<>();
    String separators = "one of ; = \\ \"";
    remaps.forEach(
        (from, to) -> {
          Optional<Word> source = written(from, BREAKS_REMAP, separators);
          Optional<Word> target = written(to, BREAKS_REMAP, separators);
          if (source.isPresent() && target.isPresent()) {
            pairs.add(source.get().append(" = ").append(target.get()));
          }
        });
    if (!pairs.isEmpty()) {
      commands.addWord(
          "files.out",
          "transfer_output_remaps",
          Word.text("\"").append(SubmitText.join("; ", pairs)).append("\""));
    }
  }

  private Optional<Word> written(Entry entry, Pattern breaking, String characters) {
    Optional<Word> path =
        submission
            .withMacros(entry.field(), entry.path())
            .filter(word -> commands.encode(entry.field(), word).isPresent());
    Optional<String> broken =
        path.flatMap(any -> spellings(entry).filter(breaking.asPredicate()).findFirst());
    broken.ifPresent(
        name ->
            report.error(
                CoreCode.CANNOT_ENCODE,
                entry.field(),
                "HTCondor cannot move "
                    + Report.quote(name)
                    + ", which has "
                    + characters
                    + " or a blank at either end",
                "rename it, or name the folder that holds it"));
    return path.filter(any -> broken.isEmpty());
  }

  /** HTCondor would put every file at the top of the scratch folder, and bring it back so. */
  private void keepFolders() {
    boolean nested = false;
    for (Entry entry : Copies.plusAll(inputs, outputs)) {
      List<String> paths = isUrl(entry) ? List.of() : spellings(entry).toList();
      nested |= paths.stream().anyMatch(path -> path.indexOf('/') > 0);
      if (paths.stream().anyMatch(TransferCommands::climbs)) {
        report.error(
            CoreCode.UNSUPPORTED,
            entry.field(),
            "a path with .. would lead out of the job's scratch folder",
            "move the workdir up, or give an absolute path");
      } else if (paths.stream().anyMatch(path -> path.startsWith("/"))) {
        report.warning(
            CoreCode.NOT_ENFORCED,
            entry.field(),
            "where HTCondor moves a file with an absolute path, it arrives in the job's directory"
                + " under its last name",
            "give a path inside the workdir");
      }
    }
    if (nested) {
      commands.addDefault("preserve_relative_paths", true);
    }
  }

  /** With no list, HTCondor brings back the new files at the top of the scratch folder. */
  private void warnOfStepLogs(boolean expectsTransfer) {
    if (!expectsTransfer || submission.natives().hasAny("transfer_output_files")) {
      return;
    }
    StepLog.in(job)
        .forEach(
            log -> {
              String path = withoutDetours(tidy(log.path()).toString());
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

  private static String withoutDetours(String path) {
    String shorter = path.replaceFirst("(?<=^|/)(?!\\.\\./)[^/]++/\\.\\./", "");
    return shorter.equals(path) ? path : withoutDetours(shorter);
  }

  /** A job that fails before it has made its files would be held, and not end or be tried again. */
  private void endOnFailure() {
    if (outputs.isEmpty()
        || submission
            .natives()
            .hasAny(
                "when_to_transfer_output",
                "on_exit_remove",
                "retry_until",
                "checkpoint_exit_code")) {
      return;
    }
    commands.addDefault("when_to_transfer_output", "ON_SUCCESS");
    commands.addDefault("success_exit_code", 0);
    if (job.retries() == 0) {
      // success_exit_code turns retries on.
      commands.addDefault("max_retries", 0);
    }
    // Without this attribute, HTCondor 23.9 drops the logs of a job that has failed.
    commands.addDefault("+FailureFiles", "\"\"");
  }

  /** Without {@code ./}, and without a last slash, which would mean a folder's content. */
  private Word tidy(Word path) {
    List<WordPart> parts = new ArrayList<>(Words.parts(Words.named(path, job.name())));
    if (defaults && !URL.matcher(Words.leadingText(path)).matches()) {
      replaceInText(parts, 0, "^(\\./+)++(?=.)");
      replaceInText(parts, parts.size() - 1, "(?<=[^/])/++\\z");
    }
    return new CompositeWord(parts);
  }

  private static void replaceInText(List<WordPart> parts, int index, String pattern) {
    if (parts.get(index).kind() == WordPart.Kind.TEXT) {
      parts.set(index, WordPart.text(parts.get(index).value().replaceFirst(pattern, "")));
    }
  }

  private Stream<String> spellings(Entry entry) {
    return job.rows().isEmpty() && Words.contains(entry.path(), WordPart.Kind.ROW)
        ? Stream.of()
        : submission.queue().spellings(entry.path());
  }

  private static boolean climbs(String path) {
    return !path.startsWith("/") && ("/" + path + "/").contains("/../");
  }

  private static boolean isUrl(Entry entry) {
    return URL.matcher(Words.leadingText(entry.path())).matches();
  }

  private static FileTransfer meaning(NativeCommand command) {
    return switch (command.value().toLowerCase(Locale.ROOT)) {
      case "yes", "true", "always" -> FileTransfer.ALWAYS;
      case "no", "false", "never" -> FileTransfer.NEVER;
      default -> FileTransfer.IF_NEEDED;
    };
  }

  private static String spelling(FileTransfer transfer) {
    return switch (transfer) {
      case ALWAYS -> "YES";
      case IF_NEEDED -> "IF_NEEDED";
      case NEVER -> "NO";
    };
  }
}
