package dev.jobwright.core;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A field that {@link JobSpec.Builder#clear} takes out of a job, for example to move it to a
 * cluster that has other queues and no QOS. More may be added.
 */
public enum JobField {
  /** {@link Resources#nodes()} and {@link Resources#maxNodes()}. */
  NODES,
  /** {@link Resources#tasks()}. */
  TASKS,
  /** {@link Resources#tasksPerNode()}. */
  TASKS_PER_NODE,
  /** {@link Resources#cpusPerTask()}. */
  CPUS_PER_TASK,
  /** {@link Resources#memory()}. */
  MEMORY,
  /** {@link Resources#disk()}. */
  DISK,
  /** {@link Resources#timeLimit()}. */
  TIME_LIMIT,
  /** {@link Resources#gpus()}. */
  GPUS,
  /** {@link JobSpec#queues()}. */
  QUEUES,
  /** {@link JobSpec#account()}. */
  ACCOUNT,
  /** {@link JobSpec#qos()}. */
  QOS,
  /** {@link JobSpec#workdir()}. */
  WORKDIR,
  /** {@link JobSpec#stdout()}. */
  STDOUT,
  /** {@link JobSpec#stderr()}. */
  STDERR,
  /** {@link JobSpec#array()}. */
  ARRAY,
  /** {@link JobSpec#rows()}. */
  ROWS,
  /** {@link JobSpec#inheritEnv()}. */
  INHERIT_ENV,
  /** {@link JobSpec#env()}. */
  ENV,
  /** {@link JobSpec#inputFiles()}. */
  INPUT_FILES,
  /** {@link JobSpec#outputFiles()}. */
  OUTPUT_FILES,
  /** {@link JobSpec#setup()}. */
  SETUP,
  /** {@link JobSpec#steps()}. */
  STEPS,
  /** {@link JobSpec#script()}. */
  SCRIPT,
  /** {@link JobSpec#container()}; steps keep their own. */
  CONTAINER,
  /** {@link JobSpec#secrets()}. */
  SECRETS,
  /** {@link JobSpec#scratch()}. */
  SCRATCH,
  /** {@link JobSpec#checkpoint()}. */
  CHECKPOINT;

  JobSpec.Builder clearIn(JobSpec.Builder job) {
    Resources.Builder resources = job.resources().toBuilder();
    OptionalInt none = OptionalInt.empty();
    return switch (this) {
      case NODES -> job.change(resources.setNodes(none).setMaxNodes(none));
      case TASKS -> job.change(resources.setTasks(none));
      case TASKS_PER_NODE -> job.change(resources.setTasksPerNode(none));
      case CPUS_PER_TASK -> job.change(resources.setCpusPerTask(none));
      case MEMORY -> job.change(resources.setMemory(Optional.empty()));
      case DISK -> job.change(resources.setDisk(Optional.empty()));
      case TIME_LIMIT -> job.change(resources.setTimeLimit(Optional.empty()));
      case GPUS -> job.change(resources.setGpus(Optional.empty()));
      case QUEUES -> job.setQueues(List.of());
      case ACCOUNT -> job.setAccount(Optional.empty());
      case QOS -> job.setQos(Optional.empty());
      case WORKDIR -> job.setWorkdir(Optional.empty());
      case STDOUT -> job.setStdout(Optional.empty());
      case STDERR -> job.setStderr(Optional.empty());
      case ARRAY -> job.setArray(Optional.empty());
      case ROWS -> job.setRows(List.of());
      case INHERIT_ENV -> job.setInheritEnv(Optional.empty());
      case ENV -> job.replaceEnv(Map.of());
      case INPUT_FILES -> job.setInputFiles(List.of());
      case OUTPUT_FILES -> job.setOutputFiles(List.of());
      case SETUP -> job.setSetup(List.of());
      case STEPS -> job.setSteps(List.of());
      case SCRIPT -> job.setScript(Optional.empty());
      case CONTAINER -> job.setContainer(Optional.empty());
      case SECRETS -> job.replaceSecrets(Map.of());
      case SCRATCH -> job.setScratch(Optional.empty());
      case CHECKPOINT -> job.setCheckpoint(Optional.empty());
    };
  }
}
