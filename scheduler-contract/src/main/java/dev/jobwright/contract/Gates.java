package dev.jobwright.contract;

import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.word.Shell;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** Files in the host's directory that jobs wait for, so that a test decides when they go on. */
public final class Gates {
  private final Transport host;
  private final String directory;

  /** Makes the host's directory if it is missing. */
  public Gates(Transport host) {
    this.host = host;
    this.directory = host.run(Call.of("pwd", "pwd").creatingDirectory()).orThrow().strip();
  }

  /** Shell code that waits for the gate, for ten minutes at most. */
  public String waitFor(String gate) {
    return "for _ in $(seq 3000); do [ ! -e "
        + Shell.BASH.quote(directory + "/" + gate)
        + " ] || break; sleep 0.2; done";
  }

  /** Lets the jobs that wait for this gate go on. */
  public void open(String gate) {
    host.shell("touch", "touch " + Shell.BASH.quote(gate)).orThrow();
  }

  /** Asks until the answer is yes. */
  public static void until(BooleanSupplier condition)
      throws InterruptedException, TimeoutException {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > SchedulerContract.PATIENCE.toNanos()) {
        throw new TimeoutException("the condition never held");
      }
      Thread.sleep(200);
    }
  }
}
