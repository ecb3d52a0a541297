package dev.jobwright.core.internal.runs;

import dev.jobwright.core.run.SchedulerException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;

/**
 * Finds out what an attempt that went wrong has queued. Each question may be asked again, since
 * whatever broke the attempt may last a moment longer.
 */
final class Recovery {
  private static final int TRIES = 3;
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final RunFolders folders;
  private boolean interrupted;

  Recovery(RunFolders folders) {
    this.folders = folders;
  }

  /**
   * The record, once nobody is queueing any more, or nothing has been queued for as long as one
   * command may take.
   */
  RunRecord settledRecord(String folder, OptionalInt givenUp) {
    RunRecord record = patiently(() -> folders.read(folder, givenUp));
    long quiet = 0;
    while (record.isBusy()
        && quiet < (interrupted ? TRIES : folders.host().timeout().toSeconds())) {
      pause(PAUSE);
      int before = record.handles().size();
      record = patiently(() -> folders.read(folder, OptionalInt.empty()));
      quiet = record.handles().size() > before && !interrupted ? 0 : quiet + 1;
    }
    return record;
  }

  /**
   * Looks for the job of a step in doubt.
   *
   * @param looks how many answers must agree that there is none
   * @throws SchedulerException if the scheduler cannot tell
   */
  Optional<String> find(RunRecord record, RunRecord.Doubt doubt, int looks) {
    RunPlan.Mark mark = record.marks().get(doubt.step());
    Optional<String> handle = Optional.empty();
    for (int look = 0; look < looks && handle.isEmpty(); look++) {
      pause(PAUSE.multipliedBy(look));
      handle = patiently(() -> folders.commands().find(record.folder(), mark, doubt.age()));
    }
    return handle;
  }

  /** Repeats a call that is safe to repeat. */
  <T> T patiently(Supplier<T> call) {
    for (int tried = 1; ; tried++) {
      noteInterrupt();
      try {
        return call.get();
      } catch (SchedulerException e) {
        if (tried == TRIES || !e.isRetryable()) {
          throw e;
        }
        pause(PAUSE.multipliedBy(tried - 1));
      }
    }
  }

  /** The same for a call that gives nothing. */
  void runPatiently(Runnable call) {
    patiently(
        () -> {
          call.run();
          return true;
        });
  }

  /**
   * Whether the thread was interrupted. The flag is taken off it meanwhile, since the caller still
   * has to learn what is queued.
   */
  boolean noteInterrupt() {
    interrupted |= Thread.interrupted();
    return interrupted;
  }

  /** Gives the thread its flag back, once the caller has learnt what is queued. */
  void restoreInterrupt() {
    if (noteInterrupt()) {
      Thread.currentThread().interrupt();
    }
  }

  private void pause(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      interrupted = true;
    }
  }
}
