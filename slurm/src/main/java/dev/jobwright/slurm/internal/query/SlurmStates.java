package dev.jobwright.slurm.internal.query;

import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the state, exit code and reason that {@code squeue} and {@code sacct} print. */
public final class SlurmStates {
  private static final Pattern HOLD =
      Pattern.compile(
          "(?i)JobHeld.*|JobHold.*|.*[ _]held\\b.*|.*_held_.*|DependencyNeverSatisfied");
  private static final Pattern EXIT = Pattern.compile("(\\d{1,10})(?::(\\d{1,3}))?");
  private static final Pattern DETAIL = Pattern.compile("[ +].*");

  /** Slurm reads its own error 4021, "could not connect IO", as if a signal had ended the job. */
  private static final Set<String> NO_IO = Set.of("0:53", "4021");

  private static final Set<String> REQUEUEABLE = Set.of("PREEMPTED", "NODE_FAIL", "BOOT_FAIL");

  private SlurmStates() {}

  public static boolean hasEnded(String nativeState) {
    return state(word(nativeState), "").isFinal();
  }

  /** Whether Slurm may run the job again after an attempt that ended so. */
  public static boolean mayBeRequeued(String nativeState) {
    return REQUEUEABLE.contains(nativeState);
  }

  public static JobStatus read(JobId id, String nativeState, String exit, String reason) {
    String word = word(nativeState);
    JobState state = state(word, reason);
    JobStatus.Builder status = JobStatus.builder(id, state).nativeState(nativeState);
    if (word.equals("FAILED") && NO_IO.contains(exit)) {
      return status
          .reason(
              "Slurm could not open its log or its input, so it never started; is the log's folder"
                  + " read-only, missing or full?")
          .build();
    }
    Matcher fields = EXIT.matcher(exit);
    if (state.isFinal() && fields.matches()) {
      // Older versions of squeue print the status that wait(2) gave.
      long given = Long.parseLong(fields.group(1));
      int first = given > 0xffff ? 0 : (int) given; // A larger one means "not set".
      int code = fields.group(2) == null ? first >> 8 : first;
      int signal = fields.group(2) == null ? first & 0x7f : Integer.parseInt(fields.group(2));
      // Slurm marks a kill for lack of memory with 0:125, which is no signal.
      if (signal != 0 && !word.equals("OUT_OF_MEMORY")) {
        status.signal(signal);
      } else if (code != 0 || (signal == 0 && state == JobState.SUCCEEDED)) {
        Statuses.exited(status, code);
      }
      if (state == JobState.SUCCEEDED && (code != 0 || signal != 0)) {
        status.state(JobState.FAILED);
      }
    }
    explanation(state, word, nativeState, reason).ifPresent(status::reason);
    return status.build();
  }

  private static String word(String nativeState) {
    return DETAIL.matcher(nativeState).replaceFirst("");
  }

  private static JobState state(String word, String reason) {
    return switch (word) {
      case "PENDING" -> HOLD.matcher(reason).matches() ? JobState.HELD : JobState.PENDING;
      case "EXPEDITING", "REQUEUED", "REQUEUE_FED" -> JobState.PENDING;
      case "REQUEUE_HOLD", "RESV_DEL_HOLD", "SPECIAL_EXIT", "STOPPED" -> JobState.HELD;
      case "RUNNING",
          "CONFIGURING",
          "COMPLETING",
          "RESIZING",
          "REVOKED",
          "SIGNALING",
          "STAGE_OUT",
          "SUSPENDED" ->
          JobState.RUNNING;
      case "COMPLETED" -> JobState.SUCCEEDED;
      // A job that is requeued after one of these is pending again, under the same id.
      case "FAILED", "BOOT_FAIL", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED" -> JobState.FAILED;
      case "TIMEOUT", "DEADLINE" -> JobState.TIMED_OUT;
      case "CANCELLED" ->
          reason.equals("DependencyNeverSatisfied") ? JobState.SKIPPED : JobState.CANCELLED;
      default -> JobState.UNKNOWN;
    };
  }

  /** A cancelled or running job still shows why it last waited, so that reason is dropped. */
  private static Optional<String> explanation(
      JobState state, String word, String nativeState, String reason) {
    boolean given = !reason.isEmpty() && !reason.equals("None");
    return switch (word) {
      case "COMPLETED", "RUNNING", "COMPLETING" -> Optional.empty();
      case "REVOKED" -> Optional.of("REVOKED: another cluster of the federation has taken it");
      case "CANCELLED" -> Optional.of(reason).filter(why -> state == JobState.SKIPPED);
      case "PENDING", "FAILED", "TIMEOUT" -> Optional.of(reason).filter(why -> given);
      default -> Optional.of(given ? nativeState + ": " + reason : nativeState);
    };
  }
}
