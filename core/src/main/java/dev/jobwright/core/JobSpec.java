package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.report.StatedKeys;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Summary;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A job, described once for every scheduler.
 *
 * <pre>{@code
 * JobSpec job = JobSpec.builder("train")
 *     .cpusPerTask(4).memory(Memory.ofGibibytes(16)).timeLimit(Duration.ofHours(2))
 *     .gpus(GpuRequest.perNode(1))
 *     .setup(Setup.modules("python"))
 *     .step(Step.of("python", "train.py"))
 *     .build();
 * }</pre>
 *
 * A single wrong value is refused where it is set. Whether the values fit each other, the target
 * and the site is checked when the job is rendered, and all findings are reported together.
 */
@AutoValue
public abstract class JobSpec extends Extensible<JobSpec.Extension> {
  /**
   * What only one scheduler knows about a job, such as {@code SlurmOptions}. Other targets ignore
   * it with a note, so one job can carry the extensions of several.
   */
  public interface Extension {}

  JobSpec() {}

  /** The name that the scheduler shows. */
  public abstract String name();

  /** What the job asks for. */
  public abstract Resources resources();

  /** The queues (Slurm's partitions) in any one of which it may run. */
  public abstract List<String> queues();

  /** The account that is charged. */
  public abstract Optional<String> account();

  /** The quality of service. */
  public abstract Optional<String> qos();

  /** The job's directory. It may be relative to the directory from which the job is submitted. */
  public abstract Optional<Word> workdir();

  /** The log of standard output, and of standard error unless that has its own. */
  public abstract Optional<Word> stdout();

  /** The log of standard error. */
  public abstract Optional<Word> stderr();

  /** The indices for which the job runs. With {@link #rows()}, the rows that run. */
  public abstract Optional<ArraySpec> array();

  /**
   * Rows of values. The job runs once for each, and reads it through {@link Word#row}. The keys are
   * the {@linkplain Builder#rows columns' names}, sorted.
   */
  public abstract List<Map<String, String>> rows();

  /**
   * Whether the job gets the submitter's environment; if empty, the scheduler's default applies.
   */
  public abstract Optional<Boolean> inheritEnv();

  /** Variables for all steps, set in order after set-up. */
  public abstract Map<String, Word> env();

  /**
   * The secret variables, by name. Their values reach the steps, but are in no script, argument
   * list or log.
   */
  public abstract Map<String, Secret> secrets();

  /** Files that the job needs, moved to it where the file system is not shared. */
  public abstract List<Word> inputFiles();

  /** Files that the job makes, moved back where the file system is not shared. */
  public abstract List<OutputFile> outputFiles();

  /** The folder on each node's own disk in which the steps run. */
  public abstract Optional<Scratch> scratch();

  /** How the job continues past its time limit. */
  public abstract Optional<Checkpoint> checkpoint();

  /** How often the job is run again after it fails. */
  public abstract int retries();

  /** What prepares the environment. */
  public abstract List<Setup> setup();

  /** What runs. */
  public abstract List<Step> steps();

  /** A whole script that runs in place of set-up and steps. */
  public abstract Optional<Script> script();

  /** The container of every step that names none. */
  public abstract Optional<ContainerSpec> container();

  @Override
  abstract ExtensionSet<Extension> extensionSet();

  /** Equal maps may differ in their order, but jobs that set their variables so do not. */
  abstract List<String> envOrder();

  abstract List<String> secretOrder();

  /** Starts a job of this name. */
  public static Builder builder(String name) {
    return new AutoValue_JobSpec.Builder()
        .name(name)
        .setResources(Resources.none())
        .setQueues(List.of())
        .setRows(List.of())
        .replaceEnv(Map.of())
        .replaceSecrets(Map.of())
        .setInputFiles(List.of())
        .setOutputFiles(List.of())
        .setRetries(0)
        .setSetup(List.of())
        .setSteps(List.of())
        .setExtensionSet(ExtensionSet.empty());
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** What is set, on one line. It shows the names of variables, but not their values. */
  @Override
  public final String toString() {
    return Summary.of("JobSpec")
        .add("name", name())
        .addUnless("resources", resources(), Resources.none())
        .add("queues", queues())
        .add("account", account())
        .add("qos", qos())
        .add("workdir", workdir())
        .add("stdout", stdout())
        .add("stderr", stderr())
        .add("array", array())
        .addUnless("rows", rows().size(), 0)
        .add("inheritEnv", inheritEnv())
        .add("env", envOrder())
        .add("secrets", secretOrder())
        .add("inputFiles", inputFiles())
        .add("outputFiles", outputFiles().stream().map(OutputFile::path).toList())
        .add("scratch", scratch().isPresent())
        .add("checkpoint", checkpoint().map(Checkpoint::signal))
        .addUnless("retries", retries(), 0)
        .add("setup", setup())
        .add("steps", steps())
        .addCode("script", script().map(Script::body))
        .add("container", container())
        .add("extensions", extensions())
        .toString();
  }

  /** Builds a {@link JobSpec}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Renames the job. */
    public final Builder name(String name) {
      return setName(Require.notBlank("name", name));
    }

    /** Replaces all resources, GPUs and time limit too. The methods below set them one by one. */
    public final Builder resources(Resources resources) {
      setResources(Objects.requireNonNull(resources, "resources"));
      return resources.sharing().isStated() ? state("resources.exclusive") : this;
    }

    /** Changes some resources and keeps the others: {@code editResources(r -> r.tasks(4))}. */
    public final Builder editResources(UnaryOperator<Resources.Builder> edit) {
      return change(Objects.requireNonNull(edit, "edit").apply(resources().toBuilder()));
    }

    /** Exactly this many nodes. */
    public final Builder nodes(int nodes) {
      return change(resources().toBuilder().nodes(nodes));
    }

    /** Any number of nodes in this range. */
    public final Builder nodes(int least, int most) {
      return change(resources().toBuilder().nodes(least, most));
    }

    /** This many tasks (MPI ranks) in all. */
    public final Builder tasks(int tasks) {
      return change(resources().toBuilder().tasks(tasks));
    }

    /** This many tasks on each node. */
    public final Builder tasksPerNode(int tasks) {
      return change(resources().toBuilder().tasksPerNode(tasks));
    }

    /** This many CPUs for each task. */
    public final Builder cpusPerTask(int cpus) {
      return change(resources().toBuilder().cpusPerTask(cpus));
    }

    /** This much memory on each node. */
    public final Builder memory(Memory perNode) {
      Objects.requireNonNull(perNode, "perNode");
      return change(resources().toBuilder().memory(perNode));
    }

    /** Memory for each node, CPU or GPU. Replaces an earlier request. */
    public final Builder memory(MemoryRequest memory) {
      Objects.requireNonNull(memory, "memory");
      return change(resources().toBuilder().memory(memory));
    }

    /** This much scratch disk on each node. */
    public final Builder disk(Memory disk) {
      Objects.requireNonNull(disk, "disk");
      return change(resources().toBuilder().disk(disk));
    }

    /** At most this long. */
    public final Builder timeLimit(Duration limit) {
      return change(resources().toBuilder().timeLimit(limit));
    }

    /** This time limit. */
    public final Builder timeLimit(TimeLimit limit) {
      Objects.requireNonNull(limit, "limit");
      return change(resources().toBuilder().timeLimit(limit));
    }

    /** Whether to keep other jobs off the nodes. */
    public final Builder exclusive(boolean exclusive) {
      return change(resources().toBuilder().exclusive(exclusive));
    }

    /** These GPUs. */
    public final Builder gpus(GpuRequest gpus) {
      Objects.requireNonNull(gpus, "gpus");
      return change(resources().toBuilder().gpus(gpus));
    }

    /** Runs the job in this queue (Slurm's partition), or in whichever of several is free first. */
    public final Builder queue(String... queues) {
      return setQueues(
          Arrays.stream(queues).map(queue -> Require.notBlank("queue", queue)).toList());
    }

    /** Charges this account. */
    public final Builder account(String account) {
      return setAccount(Optional.of(Require.notBlank("account", account)));
    }

    /** Asks for this quality of service. */
    public final Builder qos(String qos) {
      return setQos(Optional.of(Require.notBlank("qos", qos)));
    }

    /** Runs the job in this directory. Its other relative paths start there. */
    public final Builder workdir(String directory) {
      return workdir(Word.text(directory));
    }

    /** Runs the job in this directory. One that is named after the job's id is created. */
    public final Builder workdir(Word directory) {
      return setWorkdir(Optional.of(Require.notEmpty("workdir", directory)));
    }

    /** Logs output to this file. The name is text: {@code %j} in it is not a pattern. */
    public final Builder stdout(String file) {
      return stdout(Word.text(file));
    }

    /** Logs output to this file. */
    public final Builder stdout(Word file) {
      return setStdout(Optional.of(Require.notEmpty("stdout", file)));
    }

    /** Logs errors to this file. The name is text: {@code %j} in it is not a pattern. */
    public final Builder stderr(String file) {
      return stderr(Word.text(file));
    }

    /** Logs errors to this file. */
    public final Builder stderr(Word file) {
      return setStderr(Optional.of(Require.notEmpty("stderr", file)));
    }

    /** Runs the job once for each index. */
    public final Builder array(ArraySpec array) {
      Objects.requireNonNull(array, "array");
      return setArray(Optional.of(array));
    }

    /**
     * Runs the job once for each row. All rows need the same columns. A heading such as {@code
     * learning-rate} becomes the column {@code learning_rate}, and either reads it.
     */
    public final Builder rows(List<? extends Map<String, String>> rows) {
      return setRows(Rows.copyOf(rows));
    }

    /** Whether the job gets the submitter's environment. */
    public final Builder inheritEnv(boolean inherit) {
      return setInheritEnv(Optional.of(inherit));
    }

    /** Sets a variable for all steps. */
    public final Builder env(String name, String value) {
      return env(name, Word.text(value));
    }

    /** Sets a variable for all steps. The value may read those set before it. */
    public final Builder env(String name, Word value) {
      return replaceEnv(Copies.plus(env(), Require.variableName("env", name), value));
    }

    /** Gives all steps a variable whose value stays secret. */
    public final Builder secret(String name, Secret secret) {
      return replaceSecrets(Copies.plus(secrets(), Require.variableName("secrets", name), secret));
    }

    /** Adds a file or directory that the job needs. */
    public final Builder inputFile(String path) {
      return inputFile(Word.text(path));
    }

    /** Adds a file or directory that the job needs. */
    public final Builder inputFile(Word path) {
      return setInputFiles(Copies.plus(inputFiles(), Require.notEmpty("files.in", path)));
    }

    /** Adds a file or directory that the job makes. */
    public final Builder outputFile(String path) {
      return outputFile(Word.text(path));
    }

    /** Adds a file or directory that the job makes. */
    public final Builder outputFile(Word path) {
      return outputFile(OutputFile.of(path));
    }

    /** Adds a file or directory that the job makes. */
    public final Builder outputFile(OutputFile file) {
      return setOutputFiles(Copies.plus(outputFiles(), file));
    }

    /** Runs the steps in a folder on each node's own disk. */
    public final Builder scratch(Scratch scratch) {
      Objects.requireNonNull(scratch, "scratch");
      return setScratch(Optional.of(scratch));
    }

    /** Lets the job continue past its time limit. */
    public final Builder checkpoint(Checkpoint checkpoint) {
      Objects.requireNonNull(checkpoint, "checkpoint");
      return setCheckpoint(Optional.of(checkpoint));
    }

    /**
     * Runs the job again, up to this many times, if it fails. 0 also overrules a site's default.
     */
    public final Builder retries(int retries) {
      setRetries(Require.atLeast(0, "retries", retries));
      return retries == 0 ? state("retries") : this;
    }

    /** Adds set-up steps. */
    public final Builder setup(Setup... setup) {
      Objects.requireNonNull(setup, "setup");
      return setSetup(Copies.plusAll(setup(), Arrays.asList(setup)));
    }

    /** Adds a step. */
    public final Builder step(Step step) {
      return setSteps(Copies.plus(steps(), step));
    }

    /** Replaces all steps. */
    public final Builder steps(List<Step> steps) {
      return setSteps(List.copyOf(steps));
    }

    /** Runs this script, in place of set-up and steps. */
    public final Builder script(Script script) {
      Objects.requireNonNull(script, "script");
      return setScript(Optional.of(script));
    }

    /** Runs every step that names no container in this one. */
    public final Builder container(ContainerSpec container) {
      Objects.requireNonNull(container, "container");
      return setContainer(Optional.of(container));
    }

    /** Sets an extension. An earlier one of its class is replaced whole, not merged. */
    public final Builder with(Extension extension) {
      return setExtensionSet(extensionSet().with(extension));
    }

    /** Removes the extension of this type, if there is one. */
    public final Builder without(Class<? extends Extension> type) {
      return setExtensionSet(extensionSet().without(type));
    }

    /** Takes these fields out, as if they had never been set. */
    public final Builder clear(JobField... fields) {
      for (JobField field : fields) {
        field.clearIn(this);
      }
      return this;
    }

    /** The job. */
    public abstract JobSpec build();

    final Builder change(Resources.Builder resources) {
      return resources(resources.build());
    }

    final Builder replaceEnv(Map<String, Word> env) {
      return setEnv(env).setEnvOrder(List.copyOf(env.keySet()));
    }

    final Builder replaceSecrets(Map<String, Secret> secrets) {
      return setSecrets(secrets).setSecretOrder(List.copyOf(secrets.keySet()));
    }

    private Builder state(String key) {
      Set<String> keys = new HashSet<>(Set.of(key));
      extensionSet().find(StatedKeys.class).ifPresent(earlier -> keys.addAll(earlier.keys()));
      return with(new StatedKeys(keys));
    }

    abstract Builder setEnvOrder(List<String> names);

    abstract Builder setSecretOrder(List<String> names);

    abstract Builder setName(String name);

    abstract Resources resources();

    abstract Builder setResources(Resources resources);

    abstract Builder setQueues(List<String> queues);

    abstract Builder setAccount(Optional<String> account);

    abstract Builder setQos(Optional<String> qos);

    abstract Builder setWorkdir(Optional<Word> directory);

    abstract Builder setStdout(Optional<Word> file);

    abstract Builder setStderr(Optional<Word> file);

    abstract Builder setArray(Optional<ArraySpec> array);

    abstract Builder setRows(List<Map<String, String>> rows);

    abstract Builder setInheritEnv(Optional<Boolean> inherit);

    abstract Map<String, Word> env();

    abstract Builder setEnv(Map<String, Word> env);

    abstract Map<String, Secret> secrets();

    abstract Builder setSecrets(Map<String, Secret> secrets);

    abstract List<Word> inputFiles();

    abstract Builder setInputFiles(List<Word> files);

    abstract List<OutputFile> outputFiles();

    abstract Builder setOutputFiles(List<OutputFile> files);

    abstract Builder setScratch(Optional<Scratch> scratch);

    abstract Builder setCheckpoint(Optional<Checkpoint> checkpoint);

    abstract Builder setRetries(int retries);

    abstract List<Setup> setup();

    abstract Builder setSetup(List<Setup> setup);

    abstract List<Step> steps();

    abstract Builder setSteps(List<Step> steps);

    abstract Builder setScript(Optional<Script> script);

    abstract Builder setContainer(Optional<ContainerSpec> container);

    abstract ExtensionSet<Extension> extensionSet();

    abstract Builder setExtensionSet(ExtensionSet<Extension> extensions);
  }
}
