package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.FileTransfer;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.TaskPaths;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The files on the submitter's machine that HTCondor may move to a job's node.
 *
 * @param directory the job's own, from the submit directory
 * @param fieldsByPath each path whose name is known before the job is queued
 * @param alwaysMoved false if a node that shares the file system would read them in place
 */
public record InputFiles(String directory, Map<String, String> fieldsByPath, boolean alwaysMoved) {
  public static final InputFiles NONE = new InputFiles(".", Map.of(), false);

  private static final Set<WordPart.Kind> KNOWN =
      Set.of(WordPart.Kind.TEXT, WordPart.Kind.ROW, WordPart.Kind.JOB_NAME);

  /** Reports inputs that would overwrite each other on the node. */
  static InputFiles checked(
      SubmitContext context, List<TransferPath> inputs, FileTransfer transfer) {
    boolean always = transfer == FileTransfer.ALWAYS;
    JobSpec job = context.job();
    List<Integer> rows = TaskPaths.rowsFor(job, inputs.stream().map(TransferPath::path).toList());
    if (rows.isEmpty()) {
      checkDistinct(context, inputs, always);
    }
    for (int row : rows) {
      List<TransferPath> own =
          inputs.stream()
              .map(
                  input -> new TransferPath(input.field(), TaskPaths.inRow(job, input.path(), row)))
              .toList();
      if (!checkDistinct(context, own, always)) {
        break; // The other rows are likely to have the same mistake.
      }
    }
    if (inputs.isEmpty() || context.natives().hasAny("initialdir")) {
      return NONE;
    }
    Map<String, String> fields = new LinkedHashMap<>();
    for (TransferPath input : inputs) {
      if (Words.parts(input.path()).stream().allMatch(part -> KNOWN.contains(part.kind()))) {
        context
            .queue()
            .expansions(input.path())
            .filter(path -> !TransferPath.isUrl(Word.text(path)))
            .forEach(path -> fields.putIfAbsent(path, input.field()));
      }
    }
    return new InputFiles(Jobs.fixedWorkdir(context.job()).orElse("."), fields, always);
  }

  /** Tells whether one task's inputs are distinct. */
  private static boolean checkDistinct(
      SubmitContext context, List<TransferPath> inputs, boolean always) {
    boolean distinct = true;
    Map<String, String> sources = new HashMap<>();
    // Relative paths are kept, so they can only meet one that loses its folders.
    List<TransferPath> flattened = new ArrayList<>();
    for (TransferPath input : inputs) {
      if (input.isFlattened()) {
        flattened.add(input);
      } else {
        String path = input.path().toString();
        sources.putIfAbsent(path.replaceFirst("(?s)/.*", ""), path);
      }
    }
    for (TransferPath input : flattened) {
      String path = input.path().toString();
      String name = Words.lastName(input.path()).toString();
      String other = sources.putIfAbsent(name, path);
      if (other == null || other.equals(path)) {
        continue;
      }
      distinct = false;
      String message =
          "where HTCondor moves files, %s and %s both arrive as %s"
              .formatted(Report.quote(other), Report.quote(path), Report.quote(name));
      String remedy = "give them relative paths, which are kept, or rename one";
      if (always) {
        context.report().error(CoreCode.CONFLICT, input.field(), message, remedy);
      } else {
        context.report().warning(CoreCode.CONFLICT, input.field(), message, remedy);
      }
    }
    return distinct;
  }
}
