package dev.jobwright.core.internal.runs;

import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.workflow.Edge;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A job or workflow, rendered and ready to be queued.
 *
 * @param jobs in the workflow's order
 * @param steps the calls of the submit program, with parents first
 * @param files what goes into the run's folder
 * @param directories those that the logs need
 * @param notes further files for the folder, which the client reads later. They are made only for a
 *     new run, and are no part of the digest that a key compares
 */
public record RunPlan(
    List<Job> jobs,
    List<Step> steps,
    List<Artifact> files,
    List<String> directories,
    List<Diagnostic> warnings,
    Supplier<List<Artifact>> notes) {

  public RunPlan(
      List<Job> jobs,
      List<Step> steps,
      List<Artifact> files,
      List<String> directories,
      List<Diagnostic> warnings) {
    this(jobs, steps, files, directories, warnings, List::of);
  }

  /** The same plan, with these notes too. {@link Runs#note} reads one. */
  public RunPlan withNotes(Supplier<List<Artifact>> more) {
    return new RunPlan(
        jobs, steps, files, directories, warnings, () -> Copies.plusAll(notes.get(), more.get()));
  }

  /**
   * One job. Its id is its step's handle, {@code NUMBER} or {@code NUMBER@PLACE}, with the suffix
   * after the number.
   *
   * @param step an index into the steps
   * @param parts for an array in parts, how many steps from there on queue it. Its id has all their
   *     numbers, and the commands of the later ones may read the first's from {@code ids}
   */
  public record Job(String name, int step, String idSuffix, OptionalInt parts) {
    public Job(String name, int step, String idSuffix) {
      this(name, step, idSuffix, OptionalInt.empty());
    }

    int lastStep() {
      return step + parts.orElse(1) - 1;
    }
  }

  /**
   * What the record keeps of a step, so that its job can be found without the plan.
   *
   * @param file the file in the run's folder that it submits
   * @param place the cluster or the like that it goes to; empty for the default one
   * @param held whether it is queued on hold, and released when the whole run is queued
   */
  public record Mark(String file, String place, boolean held) {}

  /**
   * One call of the submit program.
   *
   * @param parents edges whose parents are indices into the steps
   * @param command from what it still has to wait for, gives shell code that queues it and sets
   *     {@code handle}. It returns {@link #IN_DOUBT} if it cannot tell what happened
   */
  public record Step(Mark mark, List<Edge> parents, Function<List<Prerequisite>, String> command) {
    public static final int IN_DOUBT = 75;
  }

  /**
   * An edge whose parent is queued.
   *
   * @param id shell code for the parent's id, for use inside double quotes
   * @param tasks as in {@link Edge}
   */
  public record Prerequisite(String id, After.Outcome on, boolean each, Optional<ArraySpec> tasks) {
    public static Prerequisite of(Edge edge, String id) {
      return new Prerequisite(id, edge.on(), edge.each(), edge.tasks());
    }
  }
}
