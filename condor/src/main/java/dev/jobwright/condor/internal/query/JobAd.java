package dev.jobwright.condor.internal.query;

import dev.jobwright.condor.internal.submit.CheckpointCommands;
import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The few attributes of one job's ClassAd that give its status and its logs. Immutable. */
public final class JobAd {
  /** The attribute that holds the directory of a submission's files, which is unique. */
  public static final String DIRECTORY_ATTRIBUTE = "JobwrightFolder";

  /** The attribute that holds an array's indices, where they are not its jobs' numbers. */
  public static final String INDICES_ATTRIBUTE = "JobwrightIndices";

  /** The attribute of DAGMan's own job that holds the number of its nodes. */
  public static final String NODES_ATTRIBUTE = "JobwrightNodes";

  private static final int IDLE = 1;
  private static final int RUNNING = 2;
  private static final int REMOVED = 3;
  private static final int COMPLETED = 4;
  private static final int HELD = 5;
  private static final int TRANSFERRING_OUTPUT = 6;
  private static final int SUSPENDED = 7;

  private static final int HOLD_OUTPUT_TRANSFER = 12;
  private static final int HOLD_INPUT_TRANSFER = 13;
  private static final int HOLD_SPOOLING = 16;
  private static final int HOLD_JOB_DURATION = 46;
  private static final int HOLD_EXECUTE_DURATION = 47;

  /** What is asked for. */
  public enum Field {
    CLUSTER("ClusterId"),
    PROC("ProcId"),
    PROCS("TotalSubmitProcs"),
    FACTORY_FILE("JobMaterializeDigestFile"),
    FACTORY_PAUSE("JobMaterializePaused"),
    BATCH_NAME("JobBatchName"),
    PROGRAM("Cmd"),
    QUEUED_AT("QDate"),
    STATUS("JobStatus"),
    LAST_STATUS("LastJobStatus"),
    STATUS_AT("EnteredCurrentStatus"),
    STARTS("NumJobStarts"),
    STARTED_AT("JobCurrentStartDate"),
    TIME_LIMIT("AllowedExecuteDuration"),
    ATTEMPT_LIMIT(CheckpointCommands.LIMIT_ATTRIBUTE),
    BY_SIGNAL("ExitBySignal"),
    EXIT_CODE("ExitCode"),
    SIGNAL("ExitSignal"),
    HOLD_REASON("HoldReason"),
    HOLD_CODE("HoldReasonCode"),
    LAST_HOLD_REASON("LastHoldReason"),
    LAST_HOLD_CODE("LastHoldReasonCode"),
    HOLD_SUBCODE("HoldReasonSubCode"),
    LAST_HOLD_SUBCODE("LastHoldReasonSubCode"),
    COMPLETED_AT("CompletionDate"),
    NOW("ServerTime"),
    LAST_RUN_SECONDS("LastRemoteWallClockTime"),
    SLOT("RemoteHost"),
    LAST_SLOT("LastRemoteHost"),
    USER_CPU("RemoteUserCpu"),
    SYSTEM_CPU("RemoteSysCpu"),
    RSS("ResidentSetSize"),
    EXACT_RSS("ResidentSetSize_RAW"),
    ASKED_MEMORY("RequestMemory"),
    GIVEN_MEMORY("MemoryProvisioned"),
    REMOVE_REASON("RemoveReason"),
    REMOVAL_DUE("PeriodicRemove"),
    STAYS("LeaveJobInQueue"),
    DAG("DAGManJobId"),
    NODE("DAGNodeName"),
    NODES(NODES_ATTRIBUTE),
    SUBMISSION_DIRECTORY(DIRECTORY_ATTRIBUTE),
    INDICES(INDICES_ATTRIBUTE),
    DIRECTORY("Iwd"),
    STDOUT("Out"),
    STDERR("Err"),
    STREAMS_STDOUT("StreamOut"),
    STREAMS_STDERR("StreamErr"),
    TRANSFERS("ShouldTransferFiles"),
    INPUT_SENT_AT("TransferInStarted"),
    OUTPUT_BACK_AT("TransferOutFinished"),
    SPOOLED_FROM("SUBMIT_Iwd"),
    SPOOLED_REMAPS("SUBMIT_TransferOutputRemaps"),
    SPOOLING_SINCE("StageInStart"),
    FETCHED_AT("StageOutFinish");

    static final String ALL =
        Arrays.stream(values()).map(field -> field.attribute).collect(Collectors.joining(","));

    private static final Map<String, Field> BY_NAME = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    static {
      Arrays.stream(values()).forEach(field -> BY_NAME.put(field.attribute, field));
    }

    private final String attribute;

    Field(String attribute) {
      this.attribute = attribute;
    }

    static @Nullable Field named(String attribute) {
      return BY_NAME.get(attribute);
    }
  }

  private final Map<Field, String> values;
  private final boolean queued;

  /** A flag's value is {@code t} or {@code f}. */
  JobAd(Map<Field, String> values, boolean queued) {
    this.values = values;
    this.queued = queued;
  }

  JobAd with(Field field, String value) {
    Map<Field, String> changed = new EnumMap<>(values);
    changed.put(field, value);
    return new JobAd(changed, queued);
  }

  public int cluster() {
    return number(Field.CLUSTER).orElseThrow();
  }

  public int proc() {
    return number(Field.PROC).orElse(0);
  }

  /** How many jobs its cluster has, with those that a throttle still holds back. */
  int procs() {
    return Math.max(number(Field.PROCS).orElse(1), proc() + 1);
  }

  long queuedAt() {
    return seconds(Field.QUEUED_AT);
  }

  public boolean isQueued() {
    return queued;
  }

  boolean isThrottled() {
    return has(Field.FACTORY_FILE);
  }

  public boolean isRunning() {
    return isIn(RUNNING) || isIn(TRANSFERRING_OUTPUT) || isIn(SUSPENDED);
  }

  /** Removing a job that has completed, and was left in the queue, does not undo its end. */
  public boolean isCompleted() {
    return isIn(COMPLETED) || (isIn(REMOVED) && wasIn(COMPLETED));
  }

  public boolean isRemoved() {
    return isIn(REMOVED) && !isCompleted();
  }

  boolean isCancelled() {
    return isRemoved() && !wasRemovedForTime() && !wasRemovedForFile();
  }

  /** Whether a transfer of its output has failed. The other files, such as logs, are still sent. */
  public boolean lacksOutput() {
    return number(isIn(HELD) ? Field.HOLD_CODE : Field.LAST_HOLD_CODE).orElse(0)
        == HOLD_OUTPUT_TRANSFER;
  }

  boolean isHeldForTime() {
    return isIn(HELD) && isAboutTime(Field.HOLD_CODE);
  }

  /** Whether we spooled it, it has completed, and its output has not been fetched. */
  public boolean isUnfetched() {
    return isCompleted()
        && has(Field.SPOOLED_FROM)
        && has(Field.SUBMISSION_DIRECTORY)
        && !has(Field.FETCHED_AT);
  }

  public boolean has(Field field) {
    return values.containsKey(field);
  }

  public boolean is(Field field) {
    return "t".equals(values.get(field));
  }

  public Optional<String> text(Field field) {
    return Optional.ofNullable(values.get(field));
  }

  public OptionalInt number(Field field) {
    try {
      String value = values.get(field);
      return value == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(value));
    } catch (NumberFormatException e) {
      return OptionalInt.empty();
    }
  }

  /** A path on the submitter's machine, resolved against the job's directory. */
  public String resolve(String path) {
    return path.startsWith("/")
        ? path
        : text(Field.SPOOLED_FROM).or(() -> text(Field.DIRECTORY)).orElse(".") + "/" + path;
  }

  public JobStatus status(JobId id) {
    JobStatus.Builder status = JobStatus.builder(id, JobState.UNKNOWN);
    switch (isCompleted() ? COMPLETED : number(Field.STATUS).orElse(0)) {
      case IDLE -> status.state(JobState.PENDING).nativeState("Idle");
      case RUNNING -> status.state(JobState.RUNNING).nativeState("Running");
      case TRANSFERRING_OUTPUT -> status.state(JobState.RUNNING).nativeState("TransferringOutput");
      case SUSPENDED -> status.state(JobState.RUNNING).nativeState("Suspended");
      case HELD -> held(status.nativeState("Held"));
      case REMOVED -> removed(status.nativeState("Removed"));
      case COMPLETED -> completed(status.nativeState("Completed"));
      default -> status.nativeState("JobStatus " + text(Field.STATUS).orElse("undefined"));
    }
    return status.build();
  }

  private void held(JobStatus.Builder status) {
    // If condor_submit died before it sent the files, this hold lasts.
    if (number(Field.HOLD_CODE).orElse(0) == HOLD_SPOOLING && has(Field.SPOOLING_SINCE)) {
      status.state(JobState.PENDING).reason("its files are being spooled");
      return;
    }
    if (isAboutFile(Field.HOLD_CODE) && is(Field.REMOVAL_DUE)) {
      lacksFile(status, Field.HOLD_REASON);
      return;
    }
    status
        .state(isHeldForTime() && is(Field.REMOVAL_DUE) ? JobState.TIMED_OUT : JobState.HELD)
        .reason(
            text(Field.HOLD_REASON).orElse("no reason is given")
                + text(Field.HOLD_CODE).map(code -> "; hold code " + code).orElse(""));
  }

  private void removed(JobStatus.Builder status) {
    if (queued && wasIn(RUNNING) && !is(Field.STAYS)) {
      status.state(JobState.RUNNING).reason("it is being stopped");
    } else if (wasRemovedForTime()) {
      status.state(JobState.TIMED_OUT).reason("it ran beyond its time limit");
    } else if (wasRemovedForFile()) {
      lacksFile(status, Field.LAST_HOLD_REASON);
    } else {
      text(Field.REMOVE_REASON).ifPresent(status.state(JobState.CANCELLED)::reason);
    }
  }

  /** HTCondor's own reason names the file. */
  private void lacksFile(JobStatus.Builder status, Field reason) {
    status
        .state(JobState.FAILED)
        .reason(text(reason).orElse("one of its files could not be moved"));
  }

  private void completed(JobStatus.Builder status) {
    OptionalInt code = is(Field.BY_SIGNAL) ? OptionalInt.empty() : number(Field.EXIT_CODE);
    // A job that had nothing to run, as with noop_job, has neither a code nor a signal.
    boolean succeeded = !is(Field.BY_SIGNAL) && code.orElse(0) == 0;
    if (succeeded && code.isEmpty() && number(Field.STARTS).orElse(0) > 0) {
      status.reason("it has run, but its exit code is not given");
      return;
    }
    if (has(Field.ATTEMPT_LIMIT) && code.orElse(0) == CheckpointCommands.OUT_OF_TIME) {
      status.state(JobState.TIMED_OUT).reason("an attempt ran beyond its time limit");
      return;
    }
    status.state(succeeded ? JobState.SUCCEEDED : JobState.FAILED);
    code.ifPresent(exit -> Statuses.exited(status, exit));
    if (is(Field.BY_SIGNAL)) {
      number(Field.SIGNAL).ifPresent(status::signal);
    }
    if (isUnfetched()) {
      status.reason("it left the queue before its output was fetched");
    }
  }

  /** Removed by its own policy, from a hold for its time or while it ran beyond it. */
  private boolean wasRemovedForTime() {
    boolean overTime =
        has(Field.TIME_LIMIT)
            && has(Field.STARTED_AT)
            && seconds(Field.STATUS_AT) - seconds(Field.STARTED_AT) >= seconds(Field.TIME_LIMIT);
    return wasRemovedByPolicy()
        && (wasIn(HELD) ? isAboutTime(Field.LAST_HOLD_CODE) : wasIn(RUNNING) && overTime);
  }

  private boolean wasRemovedForFile() {
    return wasRemovedByPolicy() && wasIn(HELD) && isAboutFile(Field.LAST_HOLD_CODE);
  }

  private boolean wasRemovedByPolicy() {
    return text(Field.REMOVE_REASON).orElse("").contains("PeriodicRemove");
  }

  private boolean isAboutFile(Field holdCode) {
    int code = number(holdCode).orElse(0);
    return code == HOLD_OUTPUT_TRANSFER || code == HOLD_INPUT_TRANSFER;
  }

  private boolean isAboutTime(Field holdCode) {
    int code = number(holdCode).orElse(0);
    return code == HOLD_JOB_DURATION || code == HOLD_EXECUTE_DURATION;
  }

  private boolean isIn(int status) {
    return number(Field.STATUS).orElse(0) == status;
  }

  private boolean wasIn(int status) {
    return number(Field.LAST_STATUS).orElse(0) == status;
  }

  public long seconds(Field field) {
    try {
      return Long.parseLong(values.getOrDefault(field, "0"));
    } catch (NumberFormatException e) {
      return 0;
    }
  }
}
