package dev.jobwright.contract;

import static dev.jobwright.contract.SchedulerContract.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ListedJob;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** Listing, holding and releasing. The tests go through the life of the same jobs, in order. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@SuppressWarnings("NullAway") // A test: the fields are set before the first one runs.
public abstract class QueueContract {
  private static final String AWKWARD = "-it's a|b, \"c\" $HOME é";

  private final SchedulerFixture fixture;
  private Gates gates;
  private Scheduler scheduler;
  private SubmittedJob throttled;
  private SubmittedWorkflow flow;

  protected QueueContract(SchedulerFixture fixture) {
    this.fixture = fixture;
  }

  /** Whether a task can be held and released apart from its array. If not, that is refused. */
  protected boolean holdsSingleTasks() {
    return true;
  }

  @BeforeEach
  void submitAllOnce() throws Exception {
    if (scheduler != null) {
      return;
    }
    gates = new Gates(Transport.of(fixture.host()));
    scheduler = fixture.client();
    throttled =
        scheduler.submit(
            job("throttled", "echo waits; " + gates.waitFor("go"))
                .array(ArraySpec.range(1, 3).withThrottle(1))
                .build());
    flow =
        scheduler.submit(
            Workflow.builder("flow")
                .job(job("first", "echo waits; " + gates.waitFor("go")).build())
                .job(job(AWKWARD, "echo ran").build(), "first")
                .job(job("doomed", "echo ran").build(), "first")
                .job(job("free", "echo ran").build(), "first")
                .job(job("tasks", "true").array(ArraySpec.range(0, 1)).build(), "first")
                .build());
    Gates.until(() -> flow.job("first").status().state() == JobState.RUNNING);
    Gates.until(() -> states(throttled).get(1) == JobState.RUNNING);
  }

  @AfterAll
  void cancelWhatIsLeft() throws Exception {
    if (flow != null) {
      flow.cancel();
      throttled.cancel();
    }
    fixture.close();
  }

  @Test
  @Order(1)
  void anotherClientListsTheJobsUnderTheirOwnIdsAndNames() {
    Map<JobId, ListedJob> listed = listed();

    assertThat(listed.get(throttled.id()).name()).isEqualTo("throttled");
    assertThat(listed.get(throttled.id()).status().tasks()).containsOnlyKeys(1, 2, 3);
    flow.ids().forEach((name, id) -> assertThat(listed.get(id).name()).isEqualTo(name));
    assertThat(listed.get(flow.job("first").id()).status().state()).isEqualTo(JobState.RUNNING);
    assertThat(listed.get(flow.job(AWKWARD).id()).status().state()).isEqualTo(JobState.PENDING);
  }

  @Test
  @Order(2)
  void aHoldTakesWhatWaitsAndLeavesWhatRuns() {
    List<JobId> ids =
        List.of(
            throttled.id(),
            flow.job("first").id(),
            flow.job(AWKWARD).id(),
            flow.job("doomed").id(),
            flow.job("tasks").id());
    fixture.client().hold(ids);
    scheduler.hold(ids);

    assertThat(states(throttled))
        .isEqualTo(Map.of(1, JobState.RUNNING, 2, JobState.HELD, 3, JobState.HELD));
    assertThat(flow.job("first").status().state()).isEqualTo(JobState.RUNNING);
    assertThat(flow.job(AWKWARD).status().state()).isEqualTo(JobState.HELD);
    assertThat(flow.job("tasks").status().state()).isEqualTo(JobState.HELD);
    assertThat(flow.job("free").status().state()).isEqualTo(JobState.PENDING);
    assertThat(listed().get(flow.job(AWKWARD).id()).status().state()).isEqualTo(JobState.HELD);
  }

  @Test
  @Order(3)
  void heldJobsStayBehindWhenTheirTurnComes() throws Exception {
    gates.open("go");

    assertThat(flow.job("free").await(PATIENCE).succeeded()).isTrue();
    assertThat(flow.job("first").stdout()).isEqualTo("waits\n");
    Gates.until(() -> states(throttled).get(1) == JobState.SUCCEEDED);
    Gates.until(() -> states(flow.job("tasks")).size() == 2);
    assertThat(states(throttled)).containsEntry(2, JobState.HELD).containsEntry(3, JobState.HELD);
    assertThat(states(flow.job("tasks")).values()).containsOnly(JobState.HELD);
    assertThat(flow.job(AWKWARD).status().state()).isEqualTo(JobState.HELD);
    assertThat(flow.job(AWKWARD).stdout()).isEmpty();
    assertThat(listed()).doesNotContainKey(flow.job("free").id());
  }

  @Test
  @Order(4)
  void oneTaskIsReleasedAloneAndAHeldJobCanBeCancelled() throws Exception {
    JobId second = flow.job("tasks").status().tasks().get(1).id();
    List<JobId> ids = List.of(second, flow.job("free").id());
    flow.job("doomed").cancel();

    if (holdsSingleTasks()) {
      scheduler.release(ids);
      assertThat(scheduler.job(second).await(PATIENCE).succeeded()).isTrue();
    } else {
      assertThatThrownBy(() -> scheduler.release(ids))
          .isInstanceOf(RefusedException.class)
          .hasMessageContaining(flow.job("tasks").id().toString());
      assertThat(states(flow.job("tasks"))).containsEntry(1, JobState.HELD);
    }
    assertThat(states(flow.job("tasks"))).containsEntry(0, JobState.HELD);
    assertThat(flow.job("doomed").await(PATIENCE).state()).isEqualTo(JobState.CANCELLED);
  }

  @Test
  @Order(5)
  void releasedJobsRunAndLeaveTheList() throws Exception {
    List<JobId> ids = List.of(throttled.id(), flow.job(AWKWARD).id(), flow.job("tasks").id());
    fixture.client().release(ids);

    for (JobId id : ids) {
      assertThat(scheduler.job(id).await(PATIENCE).succeeded()).isTrue();
    }
    assertThat(flow.job(AWKWARD).stdout()).isEqualTo("ran\n");
    assertThat(throttled.stdout()).isEqualTo("waits\n".repeat(3));
    assertThat(listed().keySet()).doesNotContainAnyElementsOf(ids);
    scheduler.hold(ids);
    assertThat(scheduler.status(ids).values()).allMatch(JobStatus::succeeded);
  }

  @Test
  @Order(6)
  void aWaitingJobIsPendingAgainAfterItsRelease() {
    SubmittedJob waiting = fixture.submitToWait(scheduler, job("waiting", "true").build());
    try {
      scheduler.hold(List.of(waiting.id()));
      assertThat(waiting.status().state()).isEqualTo(JobState.HELD);
      scheduler.release(List.of(waiting.id()));
      assertThat(waiting.status().state()).isEqualTo(JobState.PENDING);
    } finally {
      waiting.cancel();
    }
  }

  @Test
  @Order(7)
  void anIdOfAnotherSchedulerIsRefused() {
    List<JobId> foreign = List.of(JobId.of("other", "1"));

    assertThatThrownBy(() -> scheduler.hold(foreign)).isInstanceOf(RefusedException.class);
    assertThatThrownBy(() -> scheduler.release(foreign)).isInstanceOf(RefusedException.class);
  }

  private Map<JobId, ListedJob> listed() {
    return fixture.client().list().stream()
        .collect(Collectors.toMap(job -> job.status().id(), job -> job));
  }

  private static Map<Integer, JobState> states(SubmittedJob array) {
    return array.status().tasks().entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, task -> task.getValue().state()));
  }

  private static JobSpec.Builder job(String name, String shell) {
    return JobSpec.builder(name).step(Step.shell(shell));
  }
}
