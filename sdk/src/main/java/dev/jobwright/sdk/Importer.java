package dev.jobwright.sdk;

import dev.jobwright.core.Imported;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.importing.FileImporter;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.sdk.internal.yaml.FileCode;
import dev.jobwright.sdk.internal.yaml.TextFiles;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Reads a batch script for Slurm, Grid Engine or PBS, or an HTCondor submit file, and tells them
 * apart by their content. It runs nothing, and opens no file but the one that it is given.
 * Immutable and thread-safe.
 *
 * <pre>{@code
 * Imported old = Importer.create().read(Path.of("train.sbatch"));
 * old.warnings().forEach(System.err::println);
 * JobSpec job = old.job().toBuilder().timeLimit(Duration.ofHours(4)).build();
 * }</pre>
 *
 * Both methods throw {@link RefusedException}, with lines and reasons, if the file is of no such
 * kind or holds something that cannot be kept.
 */
public final class Importer {
  private record Candidate(FileImporter importer, FileImporter.Match match) {}

  private Importer() {}

  /** An importer. */
  public static Importer create() {
    return new Importer();
  }

  /** Reads a file. */
  public Imported read(Path file) {
    return parse(file.toString(), TextFiles.read(file));
  }

  /** Reads a file's text, under a file name for the job's default name and for messages. */
  public Imported parse(String fileName, String text) {
    TextFiles.checkSize(fileName, text.length());
    List<FileImporter> importers =
        Services.schedulers().stream().flatMap(scheduler -> scheduler.importer().stream()).toList();
    List<Candidate> candidates =
        importers.stream()
            .map(importer -> new Candidate(importer, importer.match(text)))
            .filter(candidate -> candidate.match() != FileImporter.Match.NONE)
            .sorted(Comparator.comparing(Candidate::match).reversed())
            .toList();
    if (candidates.isEmpty()) {
      throw FileCode.WRONG_TYPE.refusal(
          fileName,
          0,
          "this is neither "
              + importers.stream()
                  .map(FileImporter::description)
                  .collect(Collectors.joining(", nor ")),
          "name a file that your scheduler's submit command takes");
    }
    return parse(candidates, fileName, text);
  }

  /**
   * Tries the best match. A batch script may write a submit file, and so look like one: if it is
   * refused as that, its directives decide.
   */
  private static Imported parse(List<Candidate> candidates, String fileName, String text) {
    try {
      return candidates.get(0).importer().parse(fileName, text);
    } catch (RefusedException e) {
      if (candidates.get(0).match() != FileImporter.Match.STATEMENT
          || candidates.size() == 1
          || candidates.get(1).match() == FileImporter.Match.POSSIBLE) {
        throw e;
      }
      return candidates.get(1).importer().parse(fileName, text);
    }
  }
}
