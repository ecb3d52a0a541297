package dev.jobwright.cli.compat;

import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.testsupport.Processes;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/** What a file is read as, and how that is written. */
record Spec(Object value, String yaml) {
  /** Empty for an MPI stack, which can only be rendered. */
  static Optional<Spec> read(Path file) {
    SpecFiles files = SpecFiles.create();
    String kind = String.join("", Calls.find("(?m)^kind: (\\S+)", Processes.read(file)));
    return switch (kind) {
      case "", "job" -> of(files.readJob(file), SpecFiles::toYaml);
      case "image" -> of(files.readImage(file), SpecFiles::toYaml);
      case "workflow" -> of(files.readWorkflow(file), SpecFiles::toYaml);
      case "site" -> of(files.readSite(file), SpecFiles::toYaml);
      case "mpi-stack" -> Optional.empty();
      default -> throw new IllegalArgumentException(file + " is of the kind " + kind);
    };
  }

  private static <T> Optional<Spec> of(T value, Function<T, String> writer) {
    return Optional.of(new Spec(value, writer.apply(value)));
  }
}
