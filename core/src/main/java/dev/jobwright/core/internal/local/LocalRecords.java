package dev.jobwright.core.internal.local;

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
 */
record LocalRecords(Optional<String> directory) {
  private static final String FUNCTIONS =
      ResourceFiles.of(LocalRecords.class::getResourceAsStream).shell("records.sh");

  /** Bash code that defines the functions of {@code records.sh}, and finds the directory. */
  String functions() {
    List<String> find = Copies.plusAll(List.of("find_records"), directory.stream().toList());
    return FUNCTIONS + "\n" + Shell.BASH.command(Words.texts(find)) + "\n";
  }
}
