package dev.jobwright.sdk.training;

import dev.jobwright.core.Artifacts;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.Target;
import dev.jobwright.sdk.engines.Squashfs;
import dev.jobwright.testsupport.CondorPool;
import dev.jobwright.testsupport.TestBed;
import dev.jobwright.testsupport.Userland;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A folder on the test bed whose {@code env/} has a torchrun: a stand-in, or PyTorch's own. */
final class TrainingBed {
  /** A conda environment with PyTorch, at a path that the test bed sees. */
  static final Optional<String> PYTORCH = Optional.ofNullable(System.getenv("JOBWRIGHT_PYTORCH"));

  final TestBed bed = TestBed.open();
  private final String env = PYTORCH.orElse(bed.directory() + "/env");

  TrainingBed() {
    if (PYTORCH.isPresent()) {
      bed.run("ln", "-s", env, "env").succeeded();
    } else {
      copy("torchrun");
      bed.run("sh", "-c", "install -D torchrun env/bin/torchrun && mkdir env/conda-meta")
          .succeeded();
    }
    copy("probe.py");
  }

  /** Copies one of this package's resources into the folder. */
  void copy(String name) {
    try (InputStream in = Objects.requireNonNull(getClass().getResourceAsStream(name))) {
      bed.write(name, new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The job's keys that give it torchrun: bare, or in a container of this engine and scope. */
  String pytorchIn(String engine, String moreKeys) {
    String path = "{PATH: '" + env + "/bin:/usr/bin:/bin'}";
    if (engine.equals("bare")) {
      return "env: " + path + "\n";
    }
    if (engine.equals("pyxis")) {
      return "container: {engine: pyxis, image: %s, mounts: ['%s:ro', /usr:ro, /lib:ro, /lib64:ro], env: %s, %s}\n"
          .formatted(Squashfs.busybox(bed.needing("enroot")), env, path, moreKeys);
    }
    Userland.install(bed);
    return "container: {engine: %s, image: %s, mounts: ['%s:ro'], env: %s, %s}\n"
        .formatted(
            engine,
            engine.equals("podman") ? Userland.IMAGE : Userland.FOLDER,
            env,
            path,
            moreKeys);
  }

  /** Writes the job's files, and gives the name of the main one. */
  String render(String yaml, Target target) {
    Artifacts files = Renderer.create().render(bed.write("job.yaml", yaml), target);
    files.directories().forEach(folder -> bed.run("mkdir", "-p", folder).succeeded());
    try {
      files.writeTo(bed.directory());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files.main().name();
  }

  String sbatch(String yaml) {
    String script = render(yaml, Target.SLURM);
    return bed.run("env", "CONDA_EXE=/opt/conda/bin/conda", "sbatch", "--parsable", script)
        .succeeded()
        .strip();
  }

  /** Runs the job to its end, and gives its exit status. */
  int run(String yaml, Target target) {
    if (target == Target.SHELL) {
      return bed.run("bash", render(yaml, target)).status();
    }
    if (target == Target.SLURM) {
      return Integer.parseInt(bed.awaitSlurm(sbatch(yaml)).replaceAll("^\\S+ |:0$", ""));
    }
    CondorPool pool = new CondorPool(bed);
    return Integer.parseInt(pool.ended(pool.submit(render(yaml, target)), "ExitCode").get(0));
  }

  boolean has(String name) {
    return Files.exists(bed.directory().resolve(name));
  }

  /** Waits for the files {@code NAME.RANK} of these workers. */
  void await(String name, int first, int end) {
    TestBed.await(name, () -> IntStream.range(first, end).allMatch(i -> has(name + "." + i)));
  }

  /** What probe.py wrote to this file. */
  Map<String, String> seen(String name) {
    return bed.read(name)
        .lines()
        .map(line -> line.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }

  /** For each worker in the order of ranks, its values of these keys. */
  List<String> workers(String... keys) {
    return IntStream.iterate(0, rank -> has("seen." + rank), rank -> rank + 1)
        .mapToObj(rank -> seen("seen." + rank))
        .map(seen -> String.join(" ", List.of(keys).stream().map(seen::get).toList()))
        .toList();
  }
}
