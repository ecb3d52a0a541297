package dev.jobwright.core.internal.logs;

import dev.jobwright.core.internal.client.LogFile;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/**
 * What was read of a log.
 *
 * @param latin1 its bytes, one in each character
 * @param isCut whether earlier bytes are left out
 * @param problem why it could not be read
 */
public record LogText(LogFile file, String latin1, boolean isCut, Optional<String> problem) {
  /** What stands in the place of the bytes that are left out. */
  public static final String CUT = "[earlier output is left out]";

  public byte[] bytes() {
    return latin1.getBytes(StandardCharsets.ISO_8859_1);
  }
}
