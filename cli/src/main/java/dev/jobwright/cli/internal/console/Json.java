package dev.jobwright.cli.internal.console;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jobwright.jackson.JobwrightModule;
import java.io.IOException;

/** Writes what {@code --json} prints. A command that prints no JSON never loads the mapper. */
public final class Json {
  private static final ObjectMapper MAPPER =
      new ObjectMapper().registerModule(new JobwrightModule());

  private Json() {}

  /** One line, for lists, maps, text, numbers and all that {@link JobwrightModule} knows. */
  public static String write(Object value) throws IOException {
    return MAPPER.writeValueAsString(value);
  }

  public static String writeIndented(Object value) throws IOException {
    return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value);
  }

  /** The object that a value is written as, to add keys to. */
  public static ObjectNode object(Object value) {
    return MAPPER.valueToTree(value);
  }
}
