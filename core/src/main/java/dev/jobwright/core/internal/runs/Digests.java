package dev.jobwright.core.internal.runs;

import dev.jobwright.core.internal.util.Sha256;
import dev.jobwright.core.internal.workflow.Edge;
import java.util.stream.Stream;

/** The digest by which a key knows its run's jobs again. */
final class Digests {
  private Digests() {}

  /** Of what is submitted, and in which order. */
  static String of(RunPlan plan) {
    return Sha256.of(
        Stream.concat(
            plan.files().stream().map(file -> file.text()),
            plan.steps().stream()
                .map(step -> step.parents().stream().map(Digests::text).toList().toString())));
  }

  /** A plain edge is its number alone, as in the records of earlier releases. */
  private static String text(Edge edge) {
    return edge.parent() + (edge.isPlain() ? "" : " " + edge.on().name() + " " + edge.each());
  }
}
