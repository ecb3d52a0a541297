package dev.jobwright.core.internal.usage;

import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import java.util.List;

/**
 * Whether a job has a Java step. Its heap is a part of the request, so a request that holds the
 * peak may still give too small a heap.
 */
public enum JavaHeap {
  NONE,

  /** One JVM at a time has the job's memory. */
  WHOLE,

  /** Tasks or steps get equal parts, and the node's peak does not tell what the largest needs. */
  DIVIDED,

  /** The script cannot be read, so it may have one. */
  UNKNOWN;

  /** For {@code grep -oE}: the function and the setting that JavaCommand writes. */
  public static final String PATTERN = "start_java|(^|[ '\"])shares=[^?]";

  /** From what {@link #PATTERN} matches in a script. */
  public static JavaHeap of(String matches) {
    if (!matches.contains("start_java")) {
      return NONE;
    }
    return matches.contains("shares=") ? DIVIDED : WHOLE;
  }

  /** That of this script on the host. */
  public static JavaHeap in(Transport host, String script) {
    Reply reply = host.run(Call.ofProgram("", List.of("grep", "-saoE", "--", PATTERN, script)));
    if (reply.isLost()) {
      throw reply.failure();
    }
    return reply.status() > 1 ? UNKNOWN : of(reply.out());
  }
}
