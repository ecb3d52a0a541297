package dev.jobwright.sdk.resume;

import static dev.jobwright.core.run.JobState.CANCELLED;
import static dev.jobwright.core.run.JobState.FAILED;
import static dev.jobwright.core.run.JobState.LOST;
import static dev.jobwright.core.run.JobState.SKIPPED;
import static dev.jobwright.core.run.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.resume.Growth;
import dev.jobwright.core.internal.resume.ResumePlan;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ResumeOption;
import dev.jobwright.core.run.Usage;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.Slurm;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ResumePlanTest {
  private static final Site SITE =
      SpecFiles.create()
          .parseSite(
              "site.yaml",
              """
              kind: site
              nodes: [{name: n, cpus: 8, memory: 12G}]
              queues: [{name: short, default: true, nodes: [n], maxTime: 90m}]
              """);

  private final Map<String, JobStatus> ends = new HashMap<>();
  private final Map<JobId, FailureCause> causes = new HashMap<>();
  private Resources granted = Resources.none();

  @Test
  void aHandlerThatCanNoLongerBeNeededDropsOutButItsCleanUpStillWaits() {
    ended("good", SUCCEEDED);
    ended("bad", FAILED);
    ended("alert", CANCELLED);
    ended("page", SKIPPED);
    ended("tidy", SUCCEEDED);

    ResumePlan plan =
        plan(
            """
            - {name: good}
            - {name: bad}
            - {name: alert, after: [{job: good, on: failure}, {job: bad, on: any}]}
            - {name: page, after: alert}
            - {name: tidy, after: [{job: alert, on: any}]}
            """);

    assertThat(outline(plan)).containsExactly("bad", "tidy after ANY bad");
    assertThat(plan.leftOut()).containsExactly("alert");
  }

  @Test
  void tasksFollowTheirOwnParentsAndAWholeJobFollowsAny() {
    ended("a", SUCCEEDED, FAILED, SUCCEEDED, SUCCEEDED);
    ended("b", SUCCEEDED, SKIPPED, SUCCEEDED, FAILED);
    ended("c", SUCCEEDED, SUCCEEDED, SUCCEEDED, SUCCEEDED);
    ended("d", SUCCEEDED, SUCCEEDED, SUCCEEDED, SUCCEEDED);

    ResumePlan plan =
        plan(
            """
            - {name: a, array: 0-3}
            - {name: b, array: 0-3%2, after: [{job: a, each: true}]}
            - {name: c, array: 0-3, after: [{job: b, each: true, on: any}]}
            - {name: d, array: 0-3, after: [{job: a, on: any}]}
            """);

    assertThat(outline(plan))
        .containsExactly(
            "a 1-1", "b 1,3%2 after SUCCESS a", "c 1,3 after ANY b", "d 0-3 after ANY a");
  }

  @Test
  void aLostJobIsRefusedUnlessItIsAskedForOrRunsAgainAnyway() {
    String jobs = "- {name: a}\n- {name: b, after: a}\n";
    ended("a", FAILED);
    ended("b", LOST);
    assertThat(outline(plan(jobs))).hasSize(2);

    ended("a", SUCCEEDED);
    assertThatThrownBy(() -> plan(jobs)).hasMessageContaining("slurm:b lost");
    assertThat(outline(plan(jobs, ResumeOption.INCLUDE_LOST))).containsExactly("b");
  }

  @Test
  void warnsWhereTheNewArrayIdWouldMoveFiles() {
    ended("a", SUCCEEDED, FAILED);

    assertThat(plan("- {name: a, array: 0-1, stdout: '${array.id}-${array.index}'}").notes())
        .isEmpty();
    assertThat(messages(plan("- {name: a, array: 0-1, env: {OUT: 'out-${array.id}'}}")))
        .singleElement()
        .asString()
        .contains("new array's id");
  }

  @Test
  void onlyWhatRanOutGrowsInItsOwnScopeAndUpToTheLimit() {
    ranOut("node", FailureCause.MEMORY);
    ranOut("cpu", FailureCause.MEMORY);
    ranOut("slow", FailureCause.TIME);
    ranOut("unlucky", FailureCause.NODE);

    List<Resources> grown =
        jobs(plan(
                """
                - {name: node, resources: {memory: 2G, time: 1h}}
                - {name: cpu, resources: {memoryPerCpu: 2G, cpusPerTask: 4}}
                - {name: slow, resources: {memory: 2G, time: 1h}}
                - {name: unlucky, resources: {memory: 2G}}
                """,
                ResumeOption.GROW))
            .map(JobSpec::resources)
            .toList();

    assertThat(grown.stream().map(one -> one.memory().orElseThrow()))
        .containsExactly(
            perNode(4), MemoryRequest.perCpu(Memory.ofGibibytes(3)), perNode(2), perNode(2));
    assertThat(grown.get(0).timeLimit()).contains(TimeLimit.parse("1h"));
    assertThat(grown.get(2).timeLimit()).contains(TimeLimit.parse("90m"));
  }

  @Test
  void aStepKeepsItsShare() {
    ranOut("a", FailureCause.MEMORY);

    ResumePlan plan =
        plan(
            "- {name: a, command: null, resources: {memory: 4G}, steps: [{command: [x], launcher:"
                + " srun, resources: {memory: 1G}}]}",
            ResumeOption.GROW);

    assertThat(jobs(plan).toList().get(0).steps().get(0).resources().memory()).contains(perNode(2));
  }

  @Test
  void theHeapOfAJavaStepGrowsWithItsJob() {
    ranOut("a", FailureCause.MEMORY);

    JobSpec grown =
        jobs(plan(
                "- {name: a, resources: {memory: 2G}, java: {main: Fit, classPath: [c]}}",
                ResumeOption.GROW))
            .findFirst()
            .orElseThrow();

    assertThat(Slurm.create().batch(grown).main().text()).contains("memory=4096");
  }

  @Test
  void refusesToGrowAtTheLimit() {
    ranOut("a", FailureCause.MEMORY);

    assertThatThrownBy(() -> plan("- {name: a, resources: {memory: 12G}}", ResumeOption.GROW))
        .hasMessageContaining("cannot have more than its 12G");
    assertThatThrownBy(() -> plan("- {name: a, resources: {memory: all}}", ResumeOption.GROW))
        .hasMessageContaining("all that it can get");
  }

  @Test
  void startsFromWhatTheSchedulerGave() {
    ranOut("a", FailureCause.MEMORY);
    assertThatThrownBy(() -> plan("- {name: a}", ResumeOption.GROW))
        .hasMessageContaining("named none");

    granted = Resources.builder().memory(perNode(1)).timeLimit(Duration.ofMinutes(1)).build();
    assertThat(messages(plan("- {name: a}", ResumeOption.GROW)))
        .containsExactly("\"a\" ran out of memory, so it gets 2G in place of 1G");

    ranOut("a", FailureCause.TIME);
    assertThat(messages(plan("- {name: a, resources: {time: 20s}}", ResumeOption.GROW)))
        .containsExactly("\"a\" ran out of time, so it gets 2m in place of 1m");
  }

  @Test
  void saysSoIfNothingRanOut() {
    ended("a", FAILED);

    assertThat(messages(plan("- {name: a}", ResumeOption.GROW)))
        .singleElement()
        .asString()
        .startsWith("nothing grows");
  }

  private static MemoryRequest perNode(int gibibytes) {
    return MemoryRequest.perNode(Memory.ofGibibytes(gibibytes));
  }

  private void ranOut(String name, FailureCause cause) {
    ended(name, FAILED);
    causes.put(JobId.of("slurm", name), cause);
  }

  /** Several states are those of an array's tasks. */
  private void ended(String name, JobState... states) {
    Map<Integer, JobStatus> tasks = new HashMap<>();
    for (int index = 0; states.length > 1 && index < states.length; index++) {
      tasks.put(
          index, JobStatus.builder(JobId.of("slurm", name + "_" + index), states[index]).build());
    }
    JobState whole =
        Stream.of(states).filter(state -> state != SUCCEEDED).findFirst().orElse(SUCCEEDED);
    ends.put(name, JobStatus.builder(JobId.of("slurm", name), whole).tasks(tasks).build());
  }

  private ResumePlan plan(String jobs, ResumeOption... options) {
    Workflow workflow =
        SpecFiles.create()
            .parseWorkflow("w.yaml", "kind: workflow\ndefaults: {command: [x]}\njobs:\n" + jobs);
    Growth growth =
        new Growth(
            id ->
                causes.containsKey(id)
                    ? Usage.builder(id).cause(causes.get(id)).build()
                    : Usage.builder(id).build(),
            id -> granted,
            job -> Report.of(() -> Slurm.at(SITE).batch(job).warnings()));
    return ResumePlan.of(workflow, ends, Set.of(options), job -> job, growth);
  }

  private static Stream<JobSpec> jobs(ResumePlan plan) {
    return plan.workflow().orElseThrow().jobs().stream().map(Workflow.Node::job);
  }

  private static List<String> messages(ResumePlan plan) {
    return plan.notes().stream().map(Diagnostic::message).toList();
  }

  private static Stream<String> outline(ResumePlan plan) {
    return plan.workflow().orElseThrow().jobs().stream()
        .map(
            node ->
                node.name()
                    + node.job().array().map(array -> " " + array).orElse("")
                    + node.conditions().stream()
                        .map(after -> " after " + after.on() + " " + after.job())
                        .reduce("", String::concat));
  }
}
