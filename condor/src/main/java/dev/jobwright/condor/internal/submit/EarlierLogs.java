package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.internal.syntax.SubmitText;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.script.RenderContext;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Keeps the output of earlier attempts where files are moved. The log that comes back replaces the
 * one that is there, so a later attempt gets that as an input, and its wrapper prints it first.
 */
final class EarlierLogs {
  /** One of the job's two streams, and the attribute of the job's ad that names its file. */
  private record Log(String field, String attribute, Word path, String redirection) {}

  private EarlierLogs() {}

  /** Whether they would be lost without this. Streamed logs are appended to instead. */
  static boolean areAtRisk(SubmitContext context) {
    return context.options().defaults()
        && context.job().checkpoint().isEmpty() // Its logs are part of each checkpoint.
        && (context.job().retries() > 0 || context.hasReleasePolicy())
        && context.expectsTransfer()
        && !context.options().streamLogs()
        && !context.pool().spool()
        && !logs(context).isEmpty();
  }

  /** Whether they are at risk, and the job can have a wrapper that keeps them. */
  static boolean areCarried(SubmitContext context) {
    return areAtRisk(context)
        && !context.job().steps().isEmpty()
        && !context
            .natives()
            .hasAny(
                "transfer_input_files",
                "output",
                "error",
                "arguments",
                "transfer_executable",
                "checkpoint_exit_code")
        && canTravel(context);
  }

  /** Entries for {@code transfer_input_files}, which are empty until a log has come back. */
  static List<Word> asInputs(SubmitContext context) {
    List<Word> entries = new ArrayList<>();
    for (Log log : carried(context)) {
      // Under an absolute path, it arrives without its folders.
      boolean nested = Words.isRelative(log.path()) && log.path().toString().contains("/");
      String path = nested ? "strcat(Iwd, \"/\", " + log.attribute() + ")" : log.attribute();
      entries.add(
          SubmitText.macro("$$([TransferOutFinished =?= undefined ? \"\" : " + path + "])"));
    }
    return entries;
  }

  /** For each, what follows {@code cat} in the wrapper. */
  static List<String> toPrint(SubmitContext context, RenderContext script) {
    List<String> operands = new ArrayList<>();
    for (Log log : carried(context)) {
      Word file = CondorPlatform.SCRATCH.append("/").append(Words.lastName(log.path()));
      operands.add(script.quote(log.field(), file) + log.redirection());
    }
    return operands;
  }

  private static List<Log> carried(SubmitContext context) {
    return areCarried(context) ? logs(context) : List.of();
  }

  private static List<Log> logs(SubmitContext context) {
    JobSpec job = context.job();
    Word output = job.stdout().orElseGet(() -> LogCommands.usualLog(job, ".out"));
    Word errors = job.stderr().orElse(output);
    return Stream.of(
            new Log("stdout", "Out", Words.named(output, job.name()), ""),
            new Log("stderr", "Err", Words.named(errors, job.name()), " >&2"))
        .limit(errors.equals(output) ? 1 : 2)
        .filter(log -> !log.path().equals(LogCommands.NOWHERE))
        .toList();
  }

  /** Each needs a name that a list can hold, and that no other file has on the node. */
  private static boolean canTravel(SubmitContext context) {
    Set<Word> names = new HashSet<>();
    context.job().inputFiles().forEach(input -> names.add(Words.lastName(input)));
    return logs(context).stream()
        .map(Log::path)
        .allMatch(
            path ->
                !path.toString().contains(",")
                    && (!Words.contains(path, WordPart.Kind.ROW) || hasPlainCells(context, path))
                    && names.add(Words.lastName(path)));
  }

  private static boolean hasPlainCells(SubmitContext context, Word path) {
    long depth = path.toString().chars().filter(c -> c == '/').count();
    return context.queue().holdsAllRows()
        && context
            .queue()
            .expansions(path)
            .allMatch(name -> name.chars().filter(c -> c == '/' || c == ',').count() == depth);
  }
}
