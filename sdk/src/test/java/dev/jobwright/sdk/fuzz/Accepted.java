package dev.jobwright.sdk.fuzz;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;

/** What must hold for every job that a reader accepts. */
final class Accepted {
  private Accepted() {}

  /** A scheduler's file is refused, or becomes a job that renders and imports alike. */
  static void importAndRender(
      byte[] input, Function<String, JobSpec> importer, Function<JobSpec, Artifacts> renderer) {
    JobSpec job;
    try {
      job = importer.apply(new String(input, StandardCharsets.UTF_8));
    } catch (RefusedException e) {
      return;
    }
    exercise(job);
    String rendered = renderer.apply(job).main().text();
    requireSameLines(rendered, renderer.apply(importer.apply(rendered)).main().text());
  }

  /** Two renderings hold the same lines, in whatever order. */
  private static void requireSameLines(String first, String second) {
    if (!sortedLines(first).equals(sortedLines(second))) {
      throw new AssertionError(first + "\nwas imported and rendered as\n" + second);
    }
  }

  private static List<String> sortedLines(String text) {
    return text.lines().filter(line -> !line.isEmpty()).sorted().toList();
  }

  /** The job reads back equal from YAML, and each target renders it or refuses it. */
  static void exercise(JobSpec job) {
    String yaml = SpecFiles.toYaml(job);
    JobSpec again = SpecFiles.create().parseJob("again.yaml", yaml);
    if (!again.equals(job)) {
      throw new AssertionError(job + "\nwas read back as\n" + again + "\nfrom\n" + yaml);
    }
    for (Target target : Target.values()) {
      Report.of(() -> Renderer.create().render(job, target).warnings());
    }
  }
}
