package dev.jobwright.core.internal.recorded;

import dev.jobwright.core.Site;
import dev.jobwright.core.internal.batch.BatchCommands;
import dev.jobwright.core.internal.batch.BatchRequest;
import dev.jobwright.core.internal.batch.SubmitProgram;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.SchedulerException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What queueing needs from a scheduler whose jobs keep records. */
public final class RecordedCommands<R extends BatchRequest> implements BatchCommands<R> {
  private static final int JOBS_PER_RELEASE = 500;

  /** What differs between such schedulers. */
  public interface Own<R extends BatchRequest> {
    /** What the errors of a submit program that has failed say. */
    Failure classify(String errors);

    /**
     * The number of the user's job in the queue that was submitted from this script.
     *
     * @param script relative to the host's directory, as the submit program was given it; unique
     * @throws SchedulerException if that cannot be told
     */
    Optional<String> findQueued(String script);

    /** Shell code that has the scheduler judge the script on standard input, and queues nothing. */
    String testCommand(R request);

    /** What a message calls that command. */
    String testName();

    /** What the scheduler tells of its site; empty if it cannot be asked. */
    Optional<Site> probe();
  }

  private final Transport host;
  private final String scheduler;
  private final SubmitProgram program;
  private final JobRecords records;
  private final Own<R> own;

  public RecordedCommands(Transport host, Recorder recorder, SubmitProgram program, Own<R> own) {
    this.host = host;
    this.scheduler = recorder.scheduler();
    this.program = program;
    this.records = new JobRecords(host, recorder);
    this.own = own;
  }

  @Override
  public String scheduler() {
    return scheduler;
  }

  @Override
  public String program() {
    return program.name();
  }

  @Override
  public String preparation() {
    return IGNORE_CTRL_C + program.preparation() + "\n" + program.functions();
  }

  @Override
  public Failure classify(String errors) {
    return own.classify(errors);
  }

  /** A job that is no longer in the queue, and has not recorded its start, never ran. */
  @Override
  public Optional<String> find(String folder, RunPlan.Mark mark, Duration age) {
    String script = folder + "/" + mark.file();
    Optional<String> number = own.findQueued(script).or(() -> records.numberOfStarted(script));
    number.ifPresent(found -> records.link(script, found));
    return number;
  }

  @Override
  public void release(List<String> handles) {
    for (List<String> some : Copies.inBatches(handles, JOBS_PER_RELEASE)) {
      List<String> call = Copies.plusAll(List.of("release_jobs"), some);
      host.run(Call.ofFunction("releasing the first jobs", preparation(), call)).orThrow();
    }
  }

  @Override
  public void forget(Map<String, String> folders) {
    records.unlink(folders.keySet());
  }

  @Override
  public String idSuffix(R request) {
    return "";
  }

  @Override
  public Optional<Site> probe() {
    return own.probe();
  }

  @Override
  public String place(R request) {
    return "";
  }

  @Override
  public String testCommand(R request) {
    return own.testCommand(request);
  }

  @Override
  public String testName() {
    return own.testName();
  }
}
