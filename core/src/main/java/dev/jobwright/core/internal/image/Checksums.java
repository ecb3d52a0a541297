package dev.jobwright.core.internal.image;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The checksums of the releases that blocks download by themselves. */
public final class Checksums {
  private static final Map<String, String> KNOWN =
      BlockTemplates.FILES.table("checksums.txt").stream()
          .collect(Collectors.toMap(row -> row.get(0), row -> row.get(1)));

  private Checksums() {}

  public static Optional<String> of(String project, String version) {
    return Optional.ofNullable(KNOWN.get(project + "-" + version));
  }
}
