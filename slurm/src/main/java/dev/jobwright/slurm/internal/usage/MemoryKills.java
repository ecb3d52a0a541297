package dev.jobwright.slurm.internal.usage;

import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds Slurm's own messages about kills for memory in jobs' logs. Without cgroups such a job has
 * the state of one that got {@code kill -9}, and without accounting nothing else tells of steps.
 */
final class MemoryKills {
  private static final int LOGS_PER_CALL = 500;

  private static final String FUNCTION =
      ResourceFiles.of(file -> MemoryKills.class.getResourceAsStream(file))
          .shell("find_memory_kills.sh");

  /** Each message names its job, which matters where jobs share a log. */
  private static final Pattern KILL =
      Pattern.compile(
          "error: (?:(?:StepId=|Step |Job )(\\d+)\\S* exceeded memory limit \\(\\d+ > \\d+\\)"
              + "|Detected \\d+ oom.kill event\\S* in (?:StepId=|step )(\\d+))");

  private MemoryKills() {}

  /** The raw numbers of the jobs of which these logs tell. */
  static Set<String> in(List<LogFile> logs, Transport host) {
    Set<String> numbers = new HashSet<>();
    List<String> paths = logs.stream().map(LogFile::path).distinct().toList();
    for (List<String> batch : Copies.inBatches(paths, LOGS_PER_CALL)) {
      Call call = Call.ofFunction("searching the log", FUNCTION, List.of("find_memory_kills"));
      KILL.matcher(host.run(call.withInput(batch).keepingBytes()).orThrow())
          .results()
          .forEach(kill -> numbers.add(kill.group(kill.group(1) == null ? 2 : 1)));
    }
    return numbers;
  }
}
