package dev.jobwright.core.internal.util;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The files that ship beside one package's classes. */
public final class ResourceFiles {
  private final Function<String, @Nullable InputStream> opener;

  private ResourceFiles(Function<String, @Nullable InputStream> opener) {
    this.opener = opener;
  }

  /**
   * Takes {@code file -> Owner.class.getResourceAsStream(file)}, since only a module can open its
   * own files. A method reference would make the JVM generate a class at each start.
   */
  public static ResourceFiles of(Function<String, @Nullable InputStream> opener) {
    return new ResourceFiles(opener);
  }

  public String text(String name) {
    try (InputStream in = Objects.requireNonNull(opener.apply(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The words of each line that is not blank or a comment. */
  public List<List<String>> table(String name) {
    return text(name)
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(line -> List.of(line.split(" ", -1)))
        .toList();
  }

  /**
   * The code of a {@code .sh} file, without its last line break. The file's header, up to the first
   * blank line, is for ShellCheck and for us, and is left out.
   */
  public String shell(String name) {
    String text = text(name);
    return text.substring(text.indexOf("\n\n") + 2).stripTrailing();
  }
}
