package dev.jobwright.core.internal.batch;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.output.Quoting;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.runs.RunPlan.Prerequisite;
import dev.jobwright.core.internal.script.ScriptLayout;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.staging.RequiredFile;
import dev.jobwright.core.internal.word.Shell;
import java.util.List;
import java.util.Optional;

/**
 * How one scheduler's batch scripts are written and queued. This package does the rest.
 *
 * @param <R> what it makes of a job
 */
public interface BatchDialect<R extends BatchRequest> {
  /**
   * The script's template, which gets {@code directives} and {@code components} beside the body.
   */
  ScriptLayout layout();

  /** What a script's file name ends in, with the dot. */
  String extension();

  /** Checks the job and fits it to the site. */
  R request(JobSpec job, Site site, Report report);

  /** What the script's body needs to know about the scheduler, for this request. */
  Platform platform(R request);

  /** The directives of each component of the job; one list unless it is heterogeneous. */
  List<List<Directive>> directives(R request, Report report);

  /** How a value that a template prints is quoted, in a directive or elsewhere. */
  default Quoting quoting() {
    return new ShellQuoting(Shell.BASH);
  }

  /** The script as the scheduler gets it, given what its template has printed. */
  default String finish(String script) {
    return script;
  }

  /** Those directives that the scheduler would not obey in this script, from a user's template. */
  List<Directive> ignoredIn(String script, List<List<Directive>> directives);

  /** Reports what the scheduler would refuse or misread in the finished script. */
  default void checkScript(R request, String script, Report report) {}

  /** The variable that tells a job from which directory it was submitted, if there is one. */
  default Optional<String> submitDirectoryVariable() {
    return Optional.empty();
  }

  /** The size in bytes of the longest script that the scheduler takes by default. */
  default int longestScript() {
    return Integer.MAX_VALUE;
  }

  /** How an array that is beyond its limits runs in parts; empty if it has no such limits. */
  default Optional<ArrayDialect<R>> arrays() {
    return Optional.empty();
  }

  /** How its jobs record their own ends; empty if the scheduler remembers them. */
  default Optional<Recording<R>> recording() {
    return Optional.empty();
  }

  /** The program that queues a script. */
  SubmitProgram program();

  /**
   * Shell code that calls it, up to where the script follows.
   *
   * @param parents what the job waits for
   * @param held whether the job is to wait until it is released
   */
  String submitCommand(R request, List<Prerequisite> parents, boolean held);

  /** What has to be done once the job is queued, for dependencies that the call cannot express. */
  default Optional<FollowUp> followUp(R request, List<Prerequisite> parents) {
    return Optional.empty();
  }

  /** Whether the job itself asks to be held, so that releasing it is up to its user. */
  default boolean asksForHold(R request) {
    return false;
  }

  /** Reports settings under which that call would not queue the job and print its id. */
  default void checkSubmission(R request, Report report) {}

  /**
   * Reports why a job cannot wait for another.
   *
   * @param field the job's field in its workflow
   */
  default void checkDependency(R request, R parent, String field, Report report) {}

  /** The files that a dry run looks for, given those that follow from the job's portable fields. */
  default List<RequiredFile> requiredFiles(R request, List<RequiredFile> files) {
    return files;
  }
}
