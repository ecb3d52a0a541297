package dev.jobwright.core.internal.spi;

import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.WordPart;
import java.util.List;
import java.util.Map;

/**
 * How a task learns its ranks from its launcher.
 *
 * @param values shell code without single quotes, such as <code>${RANK?}</code>, for each rank that
 *     the launcher tells. For a task in a container it is POSIX, and calls no helper
 * @param helpers the functions that the code for the node's rank calls
 */
public record RankCode(Map<WordPart.Kind, String> values, List<ShellFunction> helpers) {
  /** The launcher tells its tasks nothing that we know of. */
  public static final RankCode UNKNOWN = new RankCode(Map.of(), List.of());

  public static RankCode of(String rank, String localRank, String nodeRank) {
    return new RankCode(
        Map.of(
            WordPart.Kind.TASK_RANK, rank,
            WordPart.Kind.TASK_LOCAL_RANK, localRank,
            WordPart.Kind.NODE_RANK, nodeRank),
        List.of());
  }

  /** Code that reads a variable, and stops the task if it is unset. */
  public static String read(String variable) {
    return "${" + variable + "?}";
  }
}
