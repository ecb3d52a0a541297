package dev.jobwright.sdk.combined;

import java.util.List;
import java.util.stream.Stream;

/**
 * One value of one dimension in which jobs differ. Each dimension starts with its plainest value.
 */
interface Feature {
  /** The values of each dimension. */
  static List<List<Feature>> dimensions() {
    return Stream.<Feature[]>of(
            Cluster.values(),
            Launch.values(),
            Library.values(),
            Engine.values(),
            Scope.values(),
            ContainerKeys.values(),
            Gpus.values(),
            Vendor.values(),
            Nodes.values(),
            Cpus.values(),
            SetUp.values(),
            Files.values(),
            Streams.values(),
            Array.values(),
            Steps.values(),
            Form.values(),
            Workdir.values(),
            Environment.values(),
            Retries.values(),
            SiteFile.values(),
            Text.values())
        .map(List::of)
        .toList();
  }

  Class<?> getDeclaringClass();

  /** The dimension and the value, such as {@code Launch.SRUN}. */
  default String label() {
    return getDeclaringClass().getSimpleName() + "." + this;
  }

  enum Launch implements Feature {
    AUTO,
    NONE,
    SRUN,
    MPIRUN
  }

  enum Library implements Feature {
    NONE,
    OPEN_MPI,
    MPICH
  }

  enum Engine implements Feature {
    NONE,
    PODMAN,
    APPTAINER,
    SINGULARITY
  }

  enum Scope implements Feature {
    RANK,
    STEP,
    JOB
  }

  enum ContainerKeys implements Feature {
    IMAGE_ONLY,
    MOUNT_AND_ENV,
    ON_THE_STEP
  }

  enum Gpus implements Feature {
    NONE,
    PER_JOB,
    PER_NODE,
    PER_TASK,
    PER_TASK_OF_THE_STEP
  }

  enum Vendor implements Feature {
    ANY,
    AMD,
    NVIDIA
  }

  enum Nodes implements Feature {
    ANY,
    TWO
  }

  enum Cpus implements Feature {
    DEFAULT,
    TWO_PER_TASK
  }

  enum SetUp implements Feature {
    NONE,
    SHELL,
    SOURCE,
    MODULE
  }

  enum Files implements Feature {
    NONE,
    IN_AND_OUT,
    MOVED
  }

  enum Streams implements Feature {
    DEFAULT_LOG,
    NAMED_LOGS,
    STEP_FILES
  }

  enum Array implements Feature {
    NONE,
    INDICES,
    ROWS
  }

  enum Steps implements Feature {
    ONE,
    SEQUENCE,
    PARALLEL,
    PARALLEL_WITH_SHARES
  }

  enum Form implements Feature {
    COMMAND,
    SHELL
  }

  enum Workdir implements Feature {
    NONE,
    OF_THE_JOB,
    AT_RUN_TIME,
    OF_THE_STEP
  }

  enum Environment implements Feature {
    DEFAULT,
    INHERITED,
    CLEAN
  }

  enum Retries implements Feature {
    NONE,
    ONE
  }

  enum SiteFile implements Feature {
    PROBED,
    NONE
  }
}
