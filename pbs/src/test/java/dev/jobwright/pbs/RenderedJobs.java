package dev.jobwright.pbs;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.util.Spelling;
import java.time.Duration;
import java.util.List;

/** Jobs, and what is rendered for them. */
final class RenderedJobs {
  /** The test bed. */
  static final Site BED =
      Site.builder("bed")
          .nodeGroup(node("amd1", NodeGpus.of(8, "mi325x")))
          .nodeGroup(node("nv1", NodeGpus.of(2, "v100")))
          .queue(SiteQueue.builder("workq").isDefault(true).nodes("amd1", "nv1").build())
          .queue(
              SiteQueue.builder("short")
                  .nodes("amd1", "nv1")
                  .maxTime(Duration.ofMinutes(30))
                  .build())
          .with(PbsSite.builder().gpuModelResource("gpu_type").build())
          .build();

  private RenderedJobs() {}

  /** A job whose one step runs once, however many tasks it has. */
  static JobSpec.Builder job(String code) {
    return JobSpec.builder("job")
        .step(Step.shell(code).toBuilder().launcher(Launcher.NONE).build());
  }

  static JobSpec.Builder job() {
    return job("true");
  }

  static String script(Site site, JobSpec.Builder job) {
    return Pbs.at(site).render(job.build()).main().text();
  }

  static List<String> directives(Site site, JobSpec.Builder job) {
    return script(site, job)
        .lines()
        .filter(line -> line.startsWith("#PBS "))
        .map(line -> line.substring(5))
        .toList();
  }

  /** Errors and warnings, each as its severity, field and code. */
  static List<String> findings(Site site, JobSpec.Builder job) {
    return Pbs.at(site).check(job.build()).stream()
        .filter(found -> found.severity() != Diagnostic.Severity.NOTE)
        .map(
            found ->
                Spelling.of(found.severity().name()) + " " + found.field() + " " + found.code())
        .toList();
  }

  private static NodeGroup node(String name, NodeGpus gpus) {
    return NodeGroup.builder(name)
        .count(1)
        .cpus(16)
        .memory(Memory.ofGibibytes(32))
        .gpus(gpus)
        .build();
  }
}
