package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.FileTransfer;
import dev.jobwright.condor.internal.syntax.SubmitText;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Secrets;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.script.RenderContext;
import dev.jobwright.core.internal.script.SecretLines;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A job's secrets on HTCondor. A node may have neither the job's directory nor the home, and a
 * container sees no other path either. So such a file travels as an input, and the wrapper removes
 * the copy as soon as it has read it.
 */
final class SecretFiles {
  private static final WordPart HOME = Words.parts(Word.env("HOME")).get(0);

  private static final class Fixed {
    static final ResourceFiles FILES =
        ResourceFiles.of(file -> SecretFiles.class.getResourceAsStream(file));
    static final ShellFunction FIND = ShellFunction.load(FILES, "find_secret");
    static final ShellFunction REMOVE = ShellFunction.load(FILES, "remove_copies");
  }

  private final SubmitContext context;
  private final JobSpec job;
  private final boolean inContainer;

  /** By the secret's name. */
  private final Map<String, Word> travelling = new LinkedHashMap<>();

  /** With {@code inContainer}, HTCondor starts the wrapper in the job's container. */
  SecretFiles(SubmitContext context, boolean inContainer) {
    this.context = context;
    this.job = context.job();
    this.inContainer = inContainer;
    if (!job.secrets().isEmpty()
        && !context.chosenTransfer().equals(Optional.of(FileTransfer.NEVER))
        && !context.natives().hasAny("transfer_input_files")) {
      Secrets.files(job)
          .forEach((name, path) -> travelling.put(name, TransferPath.normalize(path)));
      travelling.values().removeIf(path -> !travels(path));
    }
  }

  private boolean travels(Word path) {
    String text = path.toString();
    boolean wanted =
        Words.isRelative(path)
            ? !TransferPath.goesUp(text)
            : Words.parts(path).get(0).equals(HOME) || inContainer;
    return wanted
        && !TransferPath.isUrl(path)
        && !TransferLists.BREAKS_LIST.matcher(text).find()
        && withMacros(path).flatMap(SubmitText::value).isPresent();
  }

  private Optional<Word> withMacros(Word path) {
    return Words.parts(path).lastIndexOf(HOME) == 0
        ? context
            .queue()
            .withMacros(Words.withValues(path, Map.of("HOME", Word.text(""))))
            .map(SubmitText.macro("$ENV(HOME)")::append)
        : context.queue().withMacros(path);
  }

  private static Word onNode(Word path) {
    return Words.isRelative(path) ? path : Words.lastName(path);
  }

  /** The first secret that the job can read only if files are transferred. */
  Optional<String> forceTransfer() {
    Optional<String> field =
        travelling.entrySet().stream()
            .filter(file -> inContainer && !Words.isRelative(file.getValue()))
            .map(file -> Secrets.field(file.getKey()))
            .findFirst();
    if (field.isPresent() && context.chosenTransfer().isEmpty() && !context.expectsTransfer()) {
      context
          .report()
          .warning(
              CoreCode.NOT_ENFORCED,
              field.get(),
              "HTCondor's container sees this file only if files are moved, so the job gets only"
                  + " the files in files.in",
              "set condor.transfer to always, or keep the secret's file in the job's directory");
    }
    return field;
  }

  /** The files in the job's directory that are no inputs yet. They keep their paths. */
  List<TransferPath> relativeInputs() {
    Map<Word, TransferPath> inputs = new LinkedHashMap<>();
    travelling.forEach(
        (name, path) -> {
          if (Words.isRelative(path) && !isDeclared(path)) {
            inputs.putIfAbsent(path, new TransferPath(Secrets.field(name), path));
          }
        });
    return List.copyOf(inputs.values());
  }

  /** The others, as entries of {@code transfer_input_files}. They arrive under their last names. */
  List<Word> otherEntries(List<TransferPath> inputs) {
    Map<String, Word> arrivals = new HashMap<>();
    inputs.forEach(input -> arrivals.put(input.onNode().replaceFirst("(?s)/.*", ""), input.path()));
    List<Word> entries = new ArrayList<>();
    travelling.forEach(
        (name, path) -> {
          if (Words.isRelative(path)) {
            return;
          }
          Word other = arrivals.putIfAbsent(onNode(path).toString(), path);
          if (other == null) {
            entries.add(withMacros(path).orElseThrow());
          } else if (!other.equals(path)) {
            context
                .report()
                .error(
                    CoreCode.CONFLICT,
                    Secrets.field(name),
                    "where HTCondor moves files, %s and %s both arrive as %s"
                        .formatted(
                            Report.quote(other), Report.quote(path), Report.quote(onNode(path))),
                    "rename one; if all nodes share the file system, set condor.transfer to never");
          }
        });
    return entries;
  }

  /** Whether {@code files.in} holds it, so that the program may expect the file. */
  private boolean isDeclared(Word path) {
    return job.inputFiles().stream()
        .map(input -> TransferPath.normalize(Words.named(input, job.name())))
        .anyMatch(input -> (path + "/").startsWith(input + "/"));
  }

  /** The wrapper's lines that export the secrets. */
  List<String> lines(RenderContext script) {
    if (job.secrets().isEmpty()) {
      return List.of();
    }
    List<String> lines = new ArrayList<>();
    if (!travelling.isEmpty()) {
      lines.add(Fixed.FIND.definition());
    }
    lines.addAll(SecretLines.of(script, (name, path) -> locate(name, path, script)));
    List<String> copies =
        travelling.values().stream()
            .filter(path -> !isDeclared(path) && !restartsInPlace())
            .map(path -> Fixed.REMOVE.name() + " " + script.quote("secrets", onNode(path)))
            .distinct()
            .toList();
    if (!copies.isEmpty()) {
      lines.add(Fixed.REMOVE.definition());
    }
    lines.addAll(copies);
    return lines;
  }

  private String locate(String name, Word path, RenderContext script) {
    String field = Secrets.field(name);
    Word moved = travelling.get(name);
    if (moved == null) {
      return script.quote(field, path);
    }
    // A container has a HOME of its own, which a reference would replace with the submitter's.
    Word original = inContainer && !Words.isRelative(path) ? onNode(moved) : path;
    return "\"$(%s %s %s)\""
        .formatted(
            Fixed.FIND.name(), script.quote(field, onNode(moved)), script.quote(field, original));
  }

  /** After a checkpoint HTCondor starts the wrapper again, and moves no inputs anew. */
  private boolean restartsInPlace() {
    return job.checkpoint().isPresent() || context.natives().hasAny("checkpoint_exit_code");
  }

  /** Reports the secrets that HTCondor would show, store or not deliver. */
  void check() {
    Report report = context.report();
    job.secrets()
        .forEach(
            (name, secret) -> {
              String field = Secrets.field(name);
              if (secret.variable().isPresent()) {
                report.error(
                    CoreCode.UNSUPPORTED,
                    field,
                    "HTCondor passes a submitter's variable only in the job's ad, which every user"
                        + " can read",
                    "put the value into a file that only you can read, and write {file: PATH}");
              } else if (travelling.containsKey(name) && context.pool().spool()) {
                report.warning(
                    CoreCode.NOT_ENFORCED,
                    field,
                    "the site sets condor.spool, so the schedd keeps a copy of the file until the"
                        + " job leaves its queue",
                    "unless you trust that machine, give a path that the nodes have");
              } else if (!travelling.containsKey(name)
                  && mayBeOutOfSight(secret.file().orElseThrow())) {
                report.warning(
                    CoreCode.NOT_ENFORCED,
                    field,
                    "the file does not travel with the job, which may then not see it",
                    "give it a plain path below ${HOME} or the job's directory, and let HTCondor"
                        + " move files");
              }
            });
    if (!job.secrets().isEmpty() && context.natives().hasAny("getenv")) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          "condor.commands.getenv",
          "if you have a secret's variable set when you submit, this may copy it into the job's ad",
          "use inheritEnv, which leaves secrets out");
    }
  }

  private boolean mayBeOutOfSight(Word path) {
    return Words.isRelative(path)
        ? context.expectsTransfer()
        : inContainer && !path.toString().startsWith("${_CONDOR_");
  }
}
