package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.internal.statement.CellFaults;
import dev.jobwright.condor.internal.statement.CommandList;
import dev.jobwright.condor.internal.statement.QueueStatement.Expansion;
import dev.jobwright.condor.internal.syntax.SubmitText;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Writes lists of files into a submit file, and refuses the paths that HTCondor would mishandle.
 */
final class TransferLists {
  /**
   * Lists are split at commas and trimmed; remaps have further separators, and no escape that
   * works.
   */
  static final Pattern BREAKS_LIST = Pattern.compile(",|^\\s|\\s\\z|^\"\"\\z");

  /** HTCondor drops each tab from the rules, and then leaves the file where it is. */
  private static final Pattern BREAKS_REMAP = Pattern.compile("[;=\\\\\"\\t]|^\\s|\\s\\z");

  private final SubmitContext context;
  private final JobSpec job;
  private final CommandList commands;
  private final Report report;

  TransferLists(SubmitContext context) {
    this.context = context;
    this.job = context.job();
    this.commands = context.commands();
    this.report = context.report();
  }

  /** Adds a command that lists these files, followed by macros that are encoded already. */
  void add(String field, String command, List<TransferPath> entries, List<Word> macros) {
    List<Word> paths = new ArrayList<>();
    entries.forEach(entry -> encodable(entry, BREAKS_LIST).ifPresent(paths::add));
    paths.addAll(macros);
    if (!paths.isEmpty()) {
      commands.addWord(field, command, SubmitText.join(", ", paths));
    }
  }

  void addRemaps(Map<TransferPath, TransferPath> remaps, boolean hasOutputs) {
    List<Word> pairs = new ArrayList<>();
    // With preserve_relative_paths, a failed job's files arrive with the folder that holds them.
    boolean savesNested = job.scratch().isPresent() && hasOutputs;
    remaps.forEach(
        (from, to) -> {
          Optional<Word> source = encodable(from, BREAKS_REMAP);
          Optional<Word> target = encodable(to, BREAKS_REMAP);
          if (source.isPresent() && target.isPresent()) {
            pairs.add(source.get().append(" = ").append(target.get()));
            if (savesNested) {
              pairs.add(Word.text(ScratchCommands.SAVED + "/").append(pairs.get(pairs.size() - 1)));
            }
          }
        });
    if (savesNested) {
      pairs.add(Word.text(ScratchCommands.SAVED + " = ."));
    }
    if (!pairs.isEmpty()) {
      commands.addWord(
          "files.out",
          "transfer_output_remaps",
          Word.text("\"").append(SubmitText.join("; ", pairs)).append("\""));
    }
  }

  private Optional<Word> encodable(TransferPath entry, Pattern breaking) {
    Optional<Word> path =
        context
            .withMacros(entry.field(), entry.path())
            .filter(word -> commands.encode(entry.field(), word).isPresent());
    Optional<Expansion> broken = path.flatMap(any -> first(entry, breaking.asPredicate()));
    broken.ifPresent(
        name ->
            report.error(
                CoreCode.CANNOT_ENCODE,
                entry.field(),
                name.where()
                    + "HTCondor cannot move "
                    + Report.quote(name.text())
                    + ", which "
                    + CellFaults.of(name.text(), breaking).orElseThrow(),
                "rename it, or name the folder that holds it"));
    return path.filter(any -> broken.isEmpty());
  }

  /** By default, HTCondor drops the directories from every path that it transfers. */
  void preserveDirectories(List<TransferPath> entries) {
    boolean nested = false;
    for (TransferPath entry : entries) {
      if (entry.isUrl()) {
        continue;
      }
      nested |= first(entry, path -> path.indexOf('/') > 0).isPresent();
      Optional<Expansion> above = first(entry, TransferPath::goesUp);
      Optional<Expansion> absolute = first(entry, path -> path.startsWith("/"));
      if (above.isPresent()) {
        report.error(
            CoreCode.UNSUPPORTED,
            entry.field(),
            naming(above.get(), "a path with .. would lead out of the job's scratch folder"),
            "move the workdir up, or give an absolute path");
      } else if (absolute.isPresent()) {
        report.warning(
            CoreCode.NOT_ENFORCED,
            entry.field(),
            naming(
                absolute.get(),
                "where HTCondor moves a file with an absolute path, it arrives in the job's"
                    + " directory under its last name"),
            "give a path inside the workdir");
      }
    }
    if (nested) {
      commands.addDefault("preserve_relative_paths", true);
    }
  }

  /**
   * Refuses a spooled input inside a folder. The schedd stores it under its path, and then looks
   * for it under its last name.
   */
  void refuseSpooledPaths(List<TransferPath> inputs) {
    for (TransferPath entry : context.pool().spool() ? inputs : List.<TransferPath>of()) {
      Optional<Expansion> nested = first(entry, path -> path.indexOf('/') > 0);
      if (!entry.isUrl() && nested.isPresent()) {
        SpoolCommands.refuse(
            context,
            entry.field(),
            naming(nested.get(), "HTCondor loses an input that lies inside a folder"),
            "name the whole top folder in files.in, or move the file up");
      }
    }
  }

  private Optional<Expansion> first(TransferPath entry, Predicate<String> test) {
    return job.rows().isEmpty() && Words.contains(entry.path(), WordPart.Kind.ROW)
        ? Optional.empty()
        : context.queue().first(entry.path(), test);
  }

  /** Adds the row and the path to the cause, if the path comes from a row. */
  private static String naming(Expansion path, String cause) {
    return path.where().isEmpty() ? cause : path.where() + cause + ": " + Report.quote(path.text());
  }
}
