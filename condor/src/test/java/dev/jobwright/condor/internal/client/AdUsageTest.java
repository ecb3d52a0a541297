package dev.jobwright.condor.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.condor.internal.query.AdXml;
import dev.jobwright.condor.internal.query.JobAd;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.usage.Usages;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.Usage;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Ads that the test bed cannot make, with the codes and words of HTCondor's source and manual. */
class AdUsageTest {
  private static final String RAN =
      """
      <a n="ClusterId"><i>7</i></a>
      <a n="QDate"><i>1000</i></a>
      <a n="JobCurrentStartDate"><i>1010</i></a>
      <a n="LastRemoteWallClockTime"><r>3.800000000000000E+01</r></a>
      <a n="LastRemoteHost"><s>slot1_4@glidein_7@node.example.org</s></a>
      <a n="RemoteUserCpu"><r>1.200000000000000E+01</r></a>
      <a n="RemoteSysCpu"><r>0.0</r></a>
      <a n="RequestMemory"><i>500</i></a>
      <a n="MemoryProvisioned"><i>512</i></a>
      <a n="ResidentSetSize"><i>225000</i></a>
      <a n="ResidentSetSize_RAW"><i>204800</i></a>
      """;

  private static final String SUCCEEDED = number("JobStatus", 4) + number("ExitCode", 0);

  @Test
  void takesTheExactFigureAndNotTheRoundedOne() {
    Usage usage = usage(SUCCEEDED);

    assertThat(usage.peakMemory()).contains(Memory.parse("200M"));
    assertThat(usage.cpuTime()).contains(Duration.ofSeconds(12));
    assertThat(usage.elapsed()).contains(Duration.ofSeconds(38));
    assertThat(usage.nodes()).containsExactly("node.example.org");
  }

  @Test
  void aJobThatEndsBeforeTheFirstReportHasNoFigures() {
    Usage usage =
        usage(SUCCEEDED + number("LastRemoteWallClockTime", 3) + number("RemoteUserCpu", 0));

    assertThat(usage.peakMemory()).isEmpty();
    assertThat(usage.cpuTime()).isEmpty();
    assertThat(usage.suggestion().flatMap(Resources::memory)).isEmpty();
  }

  @Test
  void aPeakAboveTheRequestCountsHoweverShortTheJob() {
    for (int seconds : new int[] {3, 10}) {
      Usage usage =
          usage(
              SUCCEEDED
                  + number("LastRemoteWallClockTime", seconds)
                  + number("MemoryProvisioned", 128));

      assertThat(usage.cause()).isEmpty();
      assertThat(usage.suggestion().flatMap(Resources::memory))
          .isEqualTo(Resources.builder().memory(Memory.parse("256M")).build().memory());
    }
  }

  @Test
  void theLastOfSeveralStartsSuggestsNothing() {
    assertThat(usage(SUCCEEDED + number("NumJobStarts", 2)).suggestion()).isEmpty();
  }

  @Test
  void aKillByTheCgroupDoublesTheSlotsMemoryThoughTheLastSampleWasLow() {
    for (int subcode : new int[] {0, 102}) {
      Usage usage = usage(hold(34, subcode, "Job has encountered an out-of-memory event."));

      assertThat(usage.cause()).contains(FailureCause.MEMORY);
      assertThat(usage.suggestion())
          .contains(Resources.builder().memory(Memory.parse("1G")).build());
    }
  }

  @Test
  void otherHoldsHaveNoCause() {
    assertThat(usage(hold(34, 104, "Job has exceeded request_disk")).cause()).isEmpty();
    assertThat(usage(hold(1, 0, "memory: via condor_hold")).cause()).isEmpty();
    assertThat(usage(hold(26, 0, "MemoryUsage > RequestMemory || NumJobStarts > 9")).cause())
        .isEmpty();
  }

  @Test
  void aHoldThatWasReleasedIsNoCause() {
    String earlier = number("LastHoldReasonCode", 34) + number("LastHoldReasonSubCode", 102);

    assertThat(usage(SUCCEEDED + earlier).cause()).isEmpty();
    assertThat(usage(number("JobStatus", 3) + number("LastJobStatus", 1) + earlier).cause())
        .isEmpty();
  }

  private static String hold(int code, int subcode, String reason) {
    return number("JobStatus", 5)
        + number("HoldReasonCode", code)
        + number("HoldReasonSubCode", subcode)
        + "<a n=\"HoldReason\"><s>%s</s></a>".formatted(reason.replace(">", "&gt;"));
  }

  private static String number(String name, int value) {
    return "<a n=\"%s\"><i>%d</i></a>".formatted(name, value);
  }

  private static Usage usage(String more) {
    JobAd ad = AdXml.parse("", "<classads><c>" + RAN + more + "</c></classads>", true).get(0);
    return Usages.ofOne(new AdUsage(ad).measure(JobId.of("condor", "7"))).usage();
  }
}
