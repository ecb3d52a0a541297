package dev.jobwright.sdk.internal.format.job;

import dev.jobwright.core.After;
import dev.jobwright.core.internal.workflow.Edge;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;

/** The keys of one item of a job's {@code after}. */
final class AfterFormat {
  private record Draft(String job, After.Outcome on, boolean each) {
    After build() {
      return Edge.condition(job, on, each);
    }
  }

  /** An item that names no job has been reported, and is left out. */
  static final String NO_JOB = "\0";

  static final Codec<After> AFTER =
      Mapping.of(() -> new Draft(NO_JOB, After.Outcome.SUCCESS, false), Draft::build)
          .required(
              "job",
              "Wait for the job of this name.",
              Codecs.TEXT,
              After::job,
              (draft, job) -> new Draft(job, draft.on(), draft.each()))
          .defaulted(
              "on",
              "Run only if that job ends this way. `any` includes being skipped. The default"
                  + " is `success`.",
              Codecs.choice(After.Outcome.class),
              After::on,
              (draft, on) -> new Draft(draft.job(), on, draft.each()))
          .defaulted(
              "each",
              "Let each task wait only for the other job's task with the same index.",
              Codecs.FLAG,
              After::isEach,
              (draft, each) -> new Draft(draft.job(), draft.on(), each))
          .shorthand("job");

  private AfterFormat() {}
}
