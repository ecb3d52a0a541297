package dev.jobwright.sdk.internal.format;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The site files that ship with Jobwright. */
public final class ShippedSites {
  /** A jar's folder cannot be listed, so a test holds this against the files. */
  public static final List<String> NAMES =
      List.of(
          "aac",
          "daint",
          "derecho",
          "frontier",
          "lumi",
          "myriad",
          "perlmutter",
          "polaris",
          "stoomboot",
          "swan");

  private static final String FOLDER = "/dev/jobwright/sdk/profiles/";

  private ShippedSites() {}

  /** The file's name for a site, whose name may be in any letter case. */
  public static String fileName(String name) {
    return name.toLowerCase(Locale.ROOT) + ".yaml";
  }

  public static Optional<String> text(String name) {
    if (!name.matches("[\\w-]+")) {
      return Optional.empty();
    }
    try (InputStream text = ShippedSites.class.getResourceAsStream(FOLDER + fileName(name))) {
      return text == null
          ? Optional.empty()
          : Optional.of(new String(text.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
