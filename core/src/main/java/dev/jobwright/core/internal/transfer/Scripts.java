package dev.jobwright.core.internal.transfer;

import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.run.SchedulerException;
import java.util.List;

/** The host's side of this package. */
final class Scripts {
  /** The status of {@code refuse} in transfer.sh. */
  private static final int REFUSED = 3;

  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> Scripts.class.getResourceAsStream(file));

  private Scripts() {}

  /** Calls the function that the file of the same name defines. */
  static Call call(String name, String function, String... arguments) {
    return Call.ofFunction(
        name,
        FILES.shell("transfer.sh") + "\n" + FILES.shell(function + ".sh"),
        Copies.plusAll(List.of(function), List.of(arguments)));
  }

  static String outputOf(Reply reply) {
    if (reply.isLost() && Thread.currentThread().isInterrupted()) {
      throw SchedulerException.permanent(reply.command() + " was interrupted");
    }
    if (reply.status() == REFUSED) {
      throw SchedulerException.permanent(reply.command() + " failed: " + reply.err().strip());
    }
    return reply.orThrow();
  }
}
