package dev.jobwright.sdk.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.Slurm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverridesTest {
  private static final String WORKFLOW =
      """
      kind: workflow
      defaults: {account: a, resources: {time: 1m}}
      jobs:
        - {name: one, command: x, resources: {time: 2m}}
        - {name: v1.2, command: y}
      """;

  private static SpecFiles with(String override) {
    String[] parts = override.split("=", 2);
    return SpecFiles.create().withOverride(parts[0], parts[1]);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          command: x | resources.time=1h | command: x, resources: {time: 1h}
          command: x, resources: {memory: 1G, tasks: 2} | resources.memoryPerCpu=2G | command: x, resources: {memoryPerCpu: 2G, tasks: 2}
          command: x, resources: {tasks: 2} | resources={time: 1h} | command: x, resources: {time: 1h}
          command: x, partition: a | queue=[b, c] | command: x, queue: [b, c]
          command: x, gpus: 2 | gpus.model=v100 | command: x, gpus: {count: 2, model: v100}
          command: x, scratch: true | scratch.under=/l | command: x, scratch: {under: /l}
          command: x, account: a | account= | command: x
          command: x, account: a | account=null | command: x
          command: x, env: {A: 1, B: 2} | env.A=a: b #c=d | command: x, env: {A: 'a: b #c=d', B: 2}
          command: x | env.A='[1.10]' | command: x, env: {A: '[1.10]'}
          command: x | env.A= | command: x, env: {A: ''}
          command: x | shell=y | shell: y
          command: [x, 1] | command[1]=2 | command: [x, 2]
          command: [x, 1] | steps[0].command[2]=2 | command: [x, 1, 2]
          command: x | steps[1].shell=y | steps: [{command: x}, {shell: y}]
          command: x | steps=[{shell: y}] | shell: y
          steps: [{command: x}] | shell=y | shell: y
          steps: [{command: x}, {command: y}] | threads=2 | steps: [{command: x, threads: 2}, {command: y, threads: 2}]
          steps: [&s {command: x}, *s] | steps[1].env.A=1 | steps: [{command: x}, {command: x, env: {A: 1}}]
          command: x | slurm.options."a.b"=1 | command: x, slurm: {options: {a.b: 1}}
          """)
  void aJobIsWhatItWouldBeWrittenOut(String file, String override, String whole) {
    assertThat(with(override).parseJob("j.yaml", "{" + file + "}"))
        .isEqualTo(SpecFiles.create().parseJob("j.yaml", "{" + whole + "}"));
  }

  @ParameterizedTest
  @CsvSource({
    "resources.time=5m, 5, 5",
    "defaults.resources.time=5m, 2, 5",
    "jobs.one.resources.time=5m, 5, 1",
    "jobs[1].resources.time=5m, 2, 5",
    "jobs.\"v1.2\".resources.time=5m, 2, 5"
  })
  void aWorkflowsKeyPicksItsJobs(String override, long first, long second) {
    assertThat(with(override).parseWorkflow("w.yaml", WORKFLOW).jobs())
        .extracting(
            node ->
                node.job()
                    .resources()
                    .timeLimit()
                    .orElseThrow()
                    .duration()
                    .orElseThrow()
                    .toMinutes())
        .containsExactly(first, second);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          resources.tme=1h | did you mean time?
          time=1h | move it under resources
          resources.time=soon | resources.time:
          resources..time=1h | is not the path of a key
          =1 | is not the path of a key
          steps[x]=1 | is not the path of a key
          queue=[a | as in a file
          steps[3].shell=a | steps has 2 items
          steps.shell=a | steps[0].shell
          command=a | say which, as in steps[0].command
          account.name=a | account is "b" in the file
          steps[0].command[0]=a | give its whole value
          """)
  void aMistakeIsBlamedOnTheOverride(String override, String text) {
    assertThatThrownBy(
            () ->
                with(override)
                    .parseJob("j.yaml", "{account: b, steps: [{command: x}, {shell: y}]}"))
        .isInstanceOf(RefusedException.class)
        .hasMessageStartingWith("--with: error: ")
        .hasMessageContaining(text);
  }

  @Test
  void anUnknownJobIsRefused() {
    assertThatThrownBy(() -> with("jobs.ome.qos=q").parseWorkflow("w.yaml", WORKFLOW))
        .hasMessageContaining("did you mean one?");
  }

  @Test
  void aTargetsErrorIsBlamedOnTheOverrideAndOthersKeepTheirLines() {
    Site site = with("account=z").parseSite("s.yaml", "slurm: {accounts: [a], qos: [q]}");
    JobSpec job = with("account=z").parseJob("j.yaml", "command: x\naccount: a\nqos: r");

    assertThat(Slurm.at(site).check(job))
        .extracting(Diagnostic::field, d -> d.file().orElseThrow(), d -> d.line().orElse(0))
        .containsExactlyInAnyOrder(tuple("account", "--with", 0), tuple("qos", "j.yaml", 3));
  }

  @Test
  void theLastOverrideWinsAndNullKeepsASitesDefaultAway() {
    Site site = SpecFiles.create().parseSite("s.yaml", "defaults: {account: s}");
    JobSpec job = with("account=z").withOverride("account", "null").parseJob("j", "command: x");

    assertThat(site.applyDefaults(job).account()).isEmpty();
  }

  @Test
  void anImageTakesThemToo() {
    assertThat(with("from=debian:13").parseImage("i.yaml", "from: debian:12").from())
        .hasToString("debian:13");
  }
}
