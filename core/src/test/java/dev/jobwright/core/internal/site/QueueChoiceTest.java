package dev.jobwright.core.internal.site;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.internal.report.Report;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The choice of a queue for a scheduler that is not Slurm, and has one rule of its own. */
class QueueChoiceTest {
  private static final Site SITE =
      Site.builder("site")
          .nodeGroup(NodeGroup.builder("plain").cpus(8).build())
          .nodeGroup(NodeGroup.builder("volta").gpus(NodeGpus.of(2, "v100")).build())
          .queue(
              SiteQueue.builder("short")
                  .isDefault(true)
                  .nodes("plain")
                  .maxTime(Duration.ofHours(1))
                  .build())
          .queue(SiteQueue.builder("closed").nodes("volta").build())
          .queue(SiteQueue.builder("gpu").nodes("volta").build())
          .build();

  private final Report report = new Report();

  private record StubRules(Resources asked) implements QueueChoice.Rules {
    @Override
    public SiteQueue effectiveLimits(SiteQueue queue) {
      return queue;
    }

    @Override
    public QueueRequest requestOf(SiteQueue queue) {
      List<UnmetRequirement> objections =
          queue.name().equals("closed")
              ? List.of(new UnmetRequirement("queue", "is not admitted", "ask for access"))
              : List.of();
      return new QueueRequest(asked, asked.timeLimit(), List.of(), objections);
    }

    @Override
    public boolean canUse(NodeGpus gpus) {
      return true;
    }

    @Override
    public boolean namesQos() {
      return false;
    }
  }

  private static QueueChoice choice(Resources.Builder asked) {
    return new QueueChoice(SITE, new StubRules(asked.build()), "");
  }

  @Test
  void gpusGoToTheFirstQueueThatHasThemAndAdmitsTheJob() {
    QueueChoice queues = choice(Resources.builder().gpus(GpuRequest.perNode(1)));

    assertThat(queues.chooseForGpus(report)).contains("gpu");
    assertThat(report.diagnostics()).extracting(Diagnostic::code).containsExactly("site-choice");
  }

  @Test
  void aQueueThatDoesNotFitIsDroppedFromAListAndRefusedAlone() {
    QueueChoice queues = choice(Resources.builder().timeLimit(Duration.ofHours(2)));

    assertThat(queues.withoutUnfit(List.of("short", "closed", "gpu"), new Report()))
        .containsExactly("gpu");
    assertThat(queues.checkAnyFits(queues.defaults(), report)).isFalse();
    assertThat(report.diagnostics())
        .extracting(Diagnostic::remedy)
        .containsExactly("set time to 1h; or use the queue gpu");
  }
}
