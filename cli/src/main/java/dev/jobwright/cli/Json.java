package dev.jobwright.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jobwright.jackson.JobwrightModule;
import java.io.IOException;

/** Writes what {@code --json} prints. A command that prints no JSON never loads the mapper. */
final class Json {
  private static final ObjectMapper MAPPER =
      new ObjectMapper().registerModule(new JobwrightModule());

  private Json() {}

  /** One line, for lists, maps, text, numbers and all that {@link JobwrightModule} knows. */
  static String write(Object value) throws IOException {
    return MAPPER.writeValueAsString(value);
  }

  static String writeIndented(Object value) throws IOException {
    return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value);
  }

  /** The object that a value is written as, to add keys to. */
  static ObjectNode object(Object value) {
    return MAPPER.valueToTree(value);
  }
}
