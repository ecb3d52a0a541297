package dev.jobwright.podman.internal.run;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.Images;
import dev.jobwright.core.internal.report.ContainerCode;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.CompositeWord;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What Podman, podman-hpc and Docker spell differently. */
public enum Dialect {
  PODMAN,
  PODMAN_HPC,
  DOCKER;

  static Optional<Dialect> of(ContainerSpec.Engine engine) {
    return Stream.of(values()).filter(dialect -> dialect.name().equals(engine.name())).findFirst();
  }

  /** Whether Podman does the work. */
  boolean isPodman() {
    return this != DOCKER;
  }

  /**
   * The words between the options of {@code run} and the image. Without them podman-hpc would take
   * the program's own --gpu, --mpi, --help or -- for itself.
   */
  public List<Word> endOfOptions() {
    return this == PODMAN_HPC ? Words.texts("--") : List.of();
  }

  /** The program, with the options that come before its subcommand. */
  public List<Word> program(Optional<Word> storage, String field, Report report) {
    List<Word> words = new ArrayList<>(Words.texts(Spelling.of(name())));
    if (storage.isPresent() && this == DOCKER) {
      report.warning(
          CoreCode.IGNORED,
          field,
          "Docker's daemon decides where images are kept",
          "remove it, or use Podman");
    } else if (storage.isPresent() && this == PODMAN_HPC) {
      report.warning(
          CoreCode.IGNORED,
          field,
          "podman-hpc has its own storage on each node, and shares migrated images",
          "remove it; the variable SQUASH_DIR moves the migrated images");
    } else if (storage.isPresent()) {
      words.add(Word.text("--root=").append(storage.get()).append("/root"));
      words.add(Word.text("--runroot=").append(storage.get()).append("/run"));
    }
    return words;
  }

  /**
   * An image as {@code run} and {@code pull} take it.
   *
   * @param word the reference, resolved
   */
  public Word image(ImageReference image, Word word, String field, Report report) {
    String transport = image.transport().orElse("docker");
    if (Images.needsApptainer(image)) {
      report.error(
          CoreCode.UNSUPPORTED,
          field,
          Report.quote(image) + " is an image for Apptainer",
          "set \"engine\" to apptainer, or name an image in a registry");
    } else if (this == DOCKER && (image.isPath() || !transport.equals("docker"))) {
      report.error(
          CoreCode.UNSUPPORTED,
          field,
          "Docker runs only images that it knows by name",
          "bring the image in with docker load or docker import, and name it");
    } else if (image.isPath() && image.toString().matches("(?s).*\\.(tar|tgz|tar\\.gz)")) {
      report.error(
          CoreCode.UNSUPPORTED,
          field,
          "Podman takes a path for a folder that holds a root file system",
          "put docker-archive: or oci-archive: before an archive's path");
    } else if (isPodman() && image.isShortName()) {
      report.warning(
          ContainerCode.SHORT_IMAGE_NAME,
          field,
          Report.quote(image)
              + " names no registry; Podman may have to ask which is meant, and fails where nobody"
              + " can answer",
          "write docker.io/"
              + (image.repository().orElse("").contains("/") ? "" : "library/")
              + image
              + ", or localhost/"
              + image
              + " for an image that was built here");
    }
    if (isPodman() || image.transport().isEmpty() || !transport.equals("docker")) {
      return word;
    }
    List<WordPart> parts = new ArrayList<>(Words.parts(word));
    parts.set(0, WordPart.text(parts.get(0).value().substring("docker://".length())));
    return new CompositeWord(parts);
  }
}
