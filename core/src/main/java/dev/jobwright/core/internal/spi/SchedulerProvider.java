package dev.jobwright.core.internal.spi;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.importing.FileImporter;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.run.Host;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A scheduler, found as a service. The SDK, the command line and the plugin loop over these, and
 * name none.
 */
public interface SchedulerProvider extends TemplateOwner {
  /** Renders a job or a workflow for one target; throws {@link RefusedException} for an error. */
  @FunctionalInterface
  interface Render<T> {
    Artifacts render(T value, Site site, Templates templates);
  }

  /** Asks the scheduler on a host for the nodes that have the GPUs of these resources. */
  @FunctionalInterface
  interface GpuQuery {
    GpuStatus ask(Resources withGpus, Site site, Host host);
  }

  /** The name with which its job ids begin. */
  String id();

  /** What is particular to it, for the warnings on other targets. */
  Portability portability();

  /** What it renders a job to, by the target's name. */
  Map<String, Render<JobSpec>> jobTargets();

  /** What it renders a workflow to, by the target's name. */
  Map<String, Render<Workflow>> workflowTargets();

  /** Those of its job targets that start a job with the user's terminal, the usual one first. */
  default List<String> interactiveTargets() {
    return List.of();
  }

  /** The command for one of the {@link #interactiveTargets}. */
  default CommandLine interactive(String target, JobSpec job, Site site, Templates templates) {
    throw new IllegalArgumentException(id() + " has no interactive target " + target);
  }

  /** A client that runs its commands on this host. */
  ClusterClient connect(Site site, Templates templates, Host host);

  /** What drafts a site by asking the scheduler on a host; empty if it cannot be asked. */
  default Optional<Function<Host, Site>> probe() {
    return Optional.empty();
  }

  /** What tells the state of its GPUs; empty if it cannot be asked. */
  default Optional<GpuQuery> gpuQuery() {
    return Optional.empty();
  }

  /** The reader of its own job files, if it has one. */
  default Optional<FileImporter> importer() {
    return Optional.empty();
  }

  /** Reports an MPI in an image that the scheduler of this site could not start. */
  default void checkImage(String field, Mpi mpi, Site site, Report report) {}

  /** Warns of the submitter's variables that would overrule what is rendered for a target. */
  default List<Diagnostic> checkEnvironment(
      String target, JobSpec job, Site site, Map<String, String> environment) {
    return List.of();
  }
}
