package dev.jobwright.core.internal.staging;

import dev.jobwright.core.internal.staging.MissingFiles.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** What look_for_files.sh would say of a program of this machine once it was on the host. */
final class LocalPrograms {
  private static final Pattern CRLF = Pattern.compile("#! *([^ \n]*/env +)?[^ \n]*\r\n");
  private static final int LONGEST_LINE = 256;

  private LocalPrograms() {}

  static Optional<Problem> problem(Path program) {
    if (!Files.isRegularFile(program) || !Files.isExecutable(program)) {
      return Optional.of(Problem.NOT_EXECUTABLE);
    }
    try (InputStream in = Files.newInputStream(program)) {
      String start = new String(in.readNBytes(LONGEST_LINE), StandardCharsets.ISO_8859_1);
      return Optional.of(Problem.CRLF).filter(any -> CRLF.matcher(start).lookingAt());
    } catch (IOException e) {
      return Optional.of(Problem.UNREADABLE);
    }
  }
}
