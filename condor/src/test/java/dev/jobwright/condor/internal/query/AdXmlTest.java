package dev.jobwright.condor.internal.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.run.SchedulerException;
import org.junit.jupiter.api.Test;

class AdXmlTest {
  private static final String LIST =
      """
      <?xml version="1.0"?>
      <!DOCTYPE classads SYSTEM "classads.dtd">
      <classads>
      <c>
          <a n="ClusterId"><i>16</i></a>
          <a n="ExitBySignal"><b v="t"/></a>
          <a n="ExitCode"><un/></a>
          <a n="PeriodicRemove"><e>JobStatus &gt; 4</e></a>
          <a n="out"><s>a"b&lt;&amp;lt;\\303\\251\\\\c\\tx</s></a>
      </c>
      </classads>\
      """;

  @Test
  void readsValuesBetweenAWrappersLines() {
    JobAd ad = AdXml.parse("condor_q", "Welcome\n" + LIST + "\n4000\n", true).get(0);

    assertThat(ad.cluster()).isEqualTo(16);
    assertThat(ad.is(JobAd.Field.BY_SIGNAL)).isTrue();
    assertThat(ad.has(JobAd.Field.EXIT_CODE) || ad.has(JobAd.Field.REMOVAL_DUE)).isFalse();
    assertThat(ad.text(JobAd.Field.STDOUT)).hasValue("a\"b<&lt;é\\c\tx");
  }

  @Test
  void noBeginningOfAListIsAList() {
    for (int length = 0; length < LIST.length(); length++) {
      String part = LIST.substring(0, length);
      assertThatThrownBy(() -> AdXml.parse("condor_q", part, true))
          .isInstanceOf(SchedulerException.class);
    }
  }

  @Test
  void aGarbledValueIsNotLeftOut() {
    assertThatThrownBy(() -> AdXml.parse("condor_q", LIST.replace("\"t\"", "\"#\""), true))
        .hasMessageContaining("not understood");
  }
}
