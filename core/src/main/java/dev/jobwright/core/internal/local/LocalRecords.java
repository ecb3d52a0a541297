package dev.jobwright.core.internal.local;

import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;

/**
 * Where the local scheduler keeps the state of its jobs.
 *
 * @param directory on the host; empty for the default one
 * @param holdsRuns whether the runs' folders go there too, and not into the job's directory
 */
record LocalRecords(Optional<String> directory, boolean holdsRuns) {
  private static final String FUNCTIONS =
      ResourceFiles.of(file -> LocalRecords.class.getResourceAsStream(file)).shell("records.sh");

  private static final String QUEUE_FUNCTIONS =
      ResourceFiles.of(file -> LocalRecords.class.getResourceAsStream(file)).shell("queue.sh");

  /** Bash code that defines the functions of {@code queue.sh}, and what they need. */
  String queueFunctions() {
    return String.join("\n", FUNCTIONS, QUEUE_FUNCTIONS, findRecords());
  }

  /** A call of a function of {@code records.sh}. */
  Call call(String name, String... words) {
    return Call.ofFunction(name, FUNCTIONS + "\n" + findRecords(), List.of(words));
  }

  /** A call of a function that is defined elsewhere, and needs to know where the records are. */
  Call call(String name, String definition, List<String> words) {
    return Call.ofFunction(name, String.join("\n", FUNCTIONS, definition, findRecords()), words);
  }

  /** Bash code that defines the functions, and goes to where the runs' folders are. */
  String enterRunsDirectory() {
    return String.join(
        "\n",
        FUNCTIONS,
        "keep_variables",
        findRecords(),
        "enter_runs_directory" + (holdsRuns ? " aside" : ""));
  }

  private String findRecords() {
    List<String> find = Copies.plusAll(List.of("find_records"), directory.stream().toList());
    return Shell.BASH.command(Words.texts(find));
  }
}
