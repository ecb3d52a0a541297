package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Summary;
import dev.jobwright.core.internal.word.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A container: an image, and what it shares with the node. It serves a step, a whole job, or a
 * command line on its own.
 *
 * <pre>{@code
 * ContainerSpec.builder("docker.io/library/debian:13")
 *     .mount(Word.env("HOME"), "/workdir")
 *     .workdir("/workdir")
 *     .build()
 * }</pre>
 */
@AutoValue
public abstract class ContainerSpec {
  /** The program that runs a container. More may be added. */
  public enum Engine {
    /** Podman, usually rootless. */
    PODMAN,
    /** Docker. */
    DOCKER,
    /** Apptainer, formerly Singularity. */
    APPTAINER,
    /** SingularityCE, or an Apptainer that is installed under the name {@code singularity}. */
    SINGULARITY,
    /** NERSC's podman-hpc, which runs Podman with a site's modules and squashed images. */
    PODMAN_HPC,
    /** NVIDIA's Pyxis, with which {@code srun} starts its tasks in an Enroot container. */
    PYXIS
  }

  /** How much of a job one container holds. */
  public enum Scope {
    /** One task: the launcher starts a container for each. */
    RANK,
    /** One step: the launcher runs inside. */
    STEP,
    /** Set-up and all steps. */
    JOB
  }

  /** Whether the container shares a Linux namespace with the node. */
  public enum Namespace {
    /** The node's. */
    HOST,
    /** One of its own. */
    PRIVATE
  }

  /** The user that the program runs as inside the container. */
  public enum User {
    /** The user who starts it, with the same ids as outside. */
    SELF,
    /** Root, which a rootless engine maps to the user who starts it. */
    ROOT
  }

  ContainerSpec() {}

  /** The image. */
  public abstract ImageReference image();

  /** The engine; if empty, it is chosen from the site and the kind of image. */
  public abstract Optional<Engine> engine();

  /** How much the container holds. */
  public abstract Scope scope();

  /** The node's files and directories that are mounted in it. */
  public abstract List<Mount> mounts();

  /** The working directory inside. If empty, a job mounts its own directory and starts there. */
  public abstract Optional<Word> workdir();

  /** Variables that are set only inside. */
  public abstract Map<String, Word> env();

  /** Variables that are passed in if they are set. A name that ends in {@code *} is a prefix. */
  public abstract List<String> passEnv();

  /** The network: {@code host}, {@code none}, or a name that the engine knows. */
  public abstract Optional<String> network();

  /** The namespace of shared memory. */
  public abstract Optional<Namespace> ipc();

  /** The namespace of process ids. */
  public abstract Optional<Namespace> pid();

  /** The namespace of the host name. */
  public abstract Optional<Namespace> uts();

  /** The user that the program runs as; if empty, the engine and the image decide. */
  public abstract Optional<User> user();

  /** Device files or CDI names, beyond the job's GPUs. */
  public abstract List<String> devices();

  /** Whether the container gets every device and capability. */
  public abstract boolean privileged();

  /** The size of the container's own {@code /dev/shm}; if empty, as large as the node's. */
  public abstract Optional<Memory> shmSize();

  /** The program that takes the command as its arguments, in place of the image's; "" for none. */
  public abstract Optional<String> entrypoint();

  /** A directory on the node's own disk, in which the engine keeps this user's images. */
  public abstract Optional<Word> storage();

  /** Further options for {@code podman run}, {@code apptainer exec} or Pyxis, as it spells them. */
  public abstract List<Word> options();

  /** Equal maps may differ in their order, but containers that set their variables so do not. */
  abstract List<String> envOrder();

  /** Starts a container of this image, one for each task. */
  public static Builder builder(String image) {
    return builder(ImageReference.parse(image));
  }

  /** Starts a container of this image, one for each task. */
  public static Builder builder(ImageReference image) {
    return new AutoValue_ContainerSpec.Builder()
        .setImage(image)
        .setScope(Scope.RANK)
        .setMounts(List.of())
        .replaceEnv(Map.of())
        .setPassEnv(List.of())
        .setDevices(List.of())
        .setPrivileged(false)
        .setOptions(List.of());
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** What is set, on one line. It shows the names of variables, but not their values. */
  @Override
  public final String toString() {
    return Summary.of("ContainerSpec")
        .add("image", image())
        .add("engine", engine())
        .addUnless("scope", scope(), Scope.RANK)
        .add("mounts", mounts().stream().map(Mount::target).toList())
        .add("workdir", workdir())
        .add("env", envOrder())
        .add("passEnv", passEnv())
        .add("network", network())
        .add("ipc", ipc())
        .add("pid", pid())
        .add("uts", uts())
        .add("user", user())
        .add("devices", devices())
        .add("privileged", privileged())
        .add("shmSize", shmSize())
        .add("entrypoint", entrypoint())
        .add("storage", storage())
        .addUnless("options", options().size(), 0)
        .toString();
  }

  static Word absolute(String field, Word path) {
    if (Words.isRelative(Require.notEmpty(field, path))) {
      throw Require.invalid(
          field, Report.quote(path) + " is not an absolute path", "begin it with /");
    }
    return path;
  }

  /** Builds a {@link ContainerSpec}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Runs this image instead. */
    public final Builder image(ImageReference image) {
      return setImage(image);
    }

    /** Runs it with this engine. */
    public final Builder engine(Engine engine) {
      Objects.requireNonNull(engine, "engine");
      return setEngine(engine);
    }

    /** Sets how much of the job runs in one container. */
    public final Builder scope(Scope scope) {
      return setScope(scope);
    }

    /** Adds a mount. */
    public final Builder mount(Mount mount) {
      return setMounts(Copies.plus(mounts(), mount));
    }

    /** Mounts this path of the node at the target, for reading and writing. */
    public final Builder mount(String source, String target) {
      return mount(Mount.of(source, target));
    }

    /** Mounts this path of the node at the target, for reading and writing. */
    public final Builder mount(Word source, String target) {
      return mount(Mount.of(source, Word.text(target)));
    }

    /** Starts the program in this directory of the container. */
    public final Builder workdir(String directory) {
      return workdir(Word.text(directory));
    }

    /** Starts the program in this directory of the container. */
    public final Builder workdir(Word directory) {
      return setWorkdir(absolute("container.workdir", directory));
    }

    /** Sets a variable inside. */
    public final Builder env(String name, String value) {
      return env(name, Word.text(value));
    }

    /** Sets a variable inside. */
    public final Builder env(String name, Word value) {
      return replaceEnv(Copies.plus(env(), Require.variableName("container.env", name), value));
    }

    /** Passes these variables in if they are set. A name that ends in {@code *} is a prefix. */
    public final Builder passEnv(String... names) {
      for (String name : names) {
        Require.variableName("container.passEnv", name.replaceFirst("(?<=.)\\*\\z", ""));
      }
      return setPassEnv(Copies.plusAll(passEnv(), Arrays.asList(names)));
    }

    /** Joins this network: {@code host}, {@code none}, or a name that the engine knows. */
    public final Builder network(String network) {
      return setNetwork(Require.notBlank("container.network", network));
    }

    /** Uses this namespace for shared memory. */
    public final Builder ipc(Namespace namespace) {
      Objects.requireNonNull(namespace, "namespace");
      return setIpc(namespace);
    }

    /** Uses this namespace for process ids. */
    public final Builder pid(Namespace namespace) {
      Objects.requireNonNull(namespace, "namespace");
      return setPid(namespace);
    }

    /** Uses this namespace for the host name. */
    public final Builder uts(Namespace namespace) {
      Objects.requireNonNull(namespace, "namespace");
      return setUts(namespace);
    }

    /** Runs the program as this user. */
    public final Builder user(User user) {
      Objects.requireNonNull(user, "user");
      return setUser(user);
    }

    /** Adds a device file, or a CDI name such as {@code nvidia.com/gpu=0}. */
    public final Builder device(String device) {
      return setDevices(Copies.plus(devices(), Require.notBlank("container.devices", device)));
    }

    /** Whether to give the container every device and capability, other jobs' GPUs included. */
    public final Builder privileged(boolean privileged) {
      return setPrivileged(privileged);
    }

    /** Sets the size of {@code /dev/shm}, where the container has one of its own. */
    public final Builder shmSize(Memory size) {
      Objects.requireNonNull(size, "size");
      return setShmSize(size);
    }

    /** Hands the command to this program instead of the image's entrypoint; "" for none. */
    public final Builder entrypoint(String program) {
      Objects.requireNonNull(program, "program");
      return setEntrypoint(program);
    }

    /**
     * Keeps images under this directory of the node, for sites whose home directories are on a
     * network file system.
     */
    public final Builder storage(String directory) {
      return storage(Word.text(directory));
    }

    /**
     * Keeps images under this directory of the node, for sites whose home directories are on a
     * network file system.
     */
    public final Builder storage(Word directory) {
      return setStorage(absolute("container.storage", directory));
    }

    /** Adds options for the engine, one word each, such as {@code --shm-size=8g}. */
    public final Builder options(String... options) {
      return setOptions(Copies.plusAll(options(), Words.texts(options)));
    }

    /** Adds an option for the engine. */
    public final Builder option(Word option) {
      return setOptions(Copies.plus(options(), option));
    }

    /** The container. */
    public abstract ContainerSpec build();

    final Builder replaceEnv(Map<String, Word> env) {
      return setEnv(env).setEnvOrder(List.copyOf(env.keySet()));
    }

    abstract Builder setEnvOrder(List<String> names);

    abstract Builder setImage(ImageReference image);

    abstract Builder setEngine(Engine engine);

    abstract Builder setScope(Scope scope);

    abstract List<Mount> mounts();

    abstract Builder setMounts(List<Mount> mounts);

    abstract Builder setWorkdir(Word directory);

    abstract Map<String, Word> env();

    abstract Builder setEnv(Map<String, Word> env);

    abstract List<String> passEnv();

    abstract Builder setPassEnv(List<String> names);

    abstract Builder setNetwork(String network);

    abstract Builder setIpc(Namespace namespace);

    abstract Builder setPid(Namespace namespace);

    abstract Builder setUts(Namespace namespace);

    abstract Builder setUser(User user);

    abstract List<String> devices();

    abstract Builder setDevices(List<String> devices);

    abstract Builder setPrivileged(boolean privileged);

    abstract Builder setShmSize(Memory size);

    abstract Builder setEntrypoint(String program);

    abstract Builder setStorage(Word directory);

    abstract List<Word> options();

    abstract Builder setOptions(List<Word> options);
  }
}
