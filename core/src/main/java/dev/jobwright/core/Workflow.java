package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Summary;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Jobs, some of which start only after others have ended.
 *
 * <pre>{@code
 * Workflow pipeline = Workflow.builder("pipeline")
 *     .job(prepare)
 *     .job(fit, "prepare")
 *     .job(report, "prepare", "fit")
 *     .build();
 * }</pre>
 *
 * Jobs are known by their names. A job that fails, after its own {@link JobSpec#retries()}, keeps
 * all jobs that wait for its success from running; the others continue. {@link After} has the other
 * ways to wait.
 */
@AutoValue
public abstract class Workflow extends Extensible<Workflow.Extension> {
  /** What only one scheduler knows about a workflow. */
  public interface Extension {}

  Workflow() {}

  /** The name that files and messages use. */
  public abstract String name();

  /** The jobs, in the order in which they were added. */
  public abstract List<Node> jobs();

  @Override
  abstract ExtensionSet<Extension> extensionSet();

  /** Starts a workflow of this name. */
  public static Builder builder(String name) {
    return new Builder().name(name);
  }

  /** A builder that starts from these values. */
  public final Builder toBuilder() {
    Builder builder = builder(name());
    builder.jobs.addAll(jobs());
    builder.extensions = extensionSet();
    return builder;
  }

  @Override
  public final String toString() {
    return Summary.of("Workflow")
        .add("name", name())
        .add("jobs", jobs().stream().map(Node::name).toList())
        .toString();
  }

  /** The change must keep each job's name and tasks, since the graph is not checked again. */
  final Workflow withEachJob(UnaryOperator<JobSpec> change) {
    return new AutoValue_Workflow(
        name(),
        jobs().stream()
            .<Node>map(
                node -> new AutoValue_Workflow_Node(change.apply(node.job()), node.conditions()))
            .toList(),
        extensionSet());
  }

  /** A job, and what it waits for. */
  @AutoValue
  public abstract static class Node {
    Node() {}

    /** The job. */
    public abstract JobSpec job();

    /** What it waits for, each once. */
    public abstract List<After> conditions();

    /** The names of the jobs that it waits for, each once. */
    public List<String> after() {
      return conditions().stream().map(After::job).distinct().toList();
    }

    /** The job's name. */
    public final String name() {
      return job().name();
    }
  }

  /** Builds a {@link Workflow}. */
  public static final class Builder {
    private final List<Node> jobs = new ArrayList<>();
    private String name = "";
    private ExtensionSet<Extension> extensions = ExtensionSet.empty();

    private Builder() {}

    /** Renames the workflow. */
    public Builder name(String name) {
      this.name = Require.notBlank("name", name);
      return this;
    }

    /** Adds a job that starts after the named ones have succeeded. They may be added later. */
    public Builder job(JobSpec job, String... after) {
      Objects.requireNonNull(after, "after");
      return job(job, Arrays.asList(after));
    }

    /** Adds a job that starts after the named ones have succeeded. They may be added later. */
    public Builder job(JobSpec job, Collection<String> after) {
      return add(job, after.stream().map(After::success));
    }

    /** Adds a job that starts once all these conditions are met. Their jobs may be added later. */
    public Builder job(JobSpec job, After first, After... more) {
      Objects.requireNonNull(first, "first");
      return add(job, Stream.concat(Stream.of(first), Arrays.stream(more)));
    }

    private Builder add(JobSpec job, Stream<After> conditions) {
      jobs.add(new AutoValue_Workflow_Node(job, List.copyOf(conditions.distinct().toList())));
      return this;
    }

    /** Sets an extension. An earlier one of its class is replaced whole, not merged. */
    public Builder with(Extension extension) {
      extensions = extensions.with(extension);
      return this;
    }

    /** Removes the extension of this type, if there is one. */
    public Builder without(Class<? extends Extension> type) {
      extensions = extensions.without(type);
      return this;
    }

    /**
     * The workflow.
     *
     * @throws RefusedException if it has no job, two jobs of one name, an unknown name or a cycle,
     *     or if {@link After#each()} joins jobs whose tasks differ
     */
    public Workflow build() {
      Workflow workflow = new AutoValue_Workflow(name, List.copyOf(jobs), extensions);
      WorkflowGraph.of(workflow);
      return workflow;
    }
  }
}
