package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class KeysPageTest {
  private static final String REWRITE =
      "mvn test -pl cli -am -Dtest=KeysPageTest -Dsurefire.failIfNoSpecifiedTests=false"
          + " -Djobwright.rewrite=true";

  @Test
  void thePageIsWhatTheSchemaSays() throws IOException {
    Path page = Project.root().resolve("docs/keys.md");
    String expected =
        "<!-- KeysPageTest generates this page from the descriptions in the JSON Schema. -->\n"
            + Files.readString(Project.root().resolve("cli/src/test/resources/keys-opening.md"))
            + new KeysPage(new ObjectMapper().readTree(Cli.jobwright("schema").succeeded()))
                .markdown();
    if (Boolean.getBoolean("jobwright.rewrite")) {
      Files.writeString(page, expected);
    }
    assertThat(page)
        .as("docs/keys.md is out of date; rewrite it with: %s", REWRITE)
        .hasContent(expected);
  }
}
