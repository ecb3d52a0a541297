package dev.jobwright.cli.internal.files;

import dev.jobwright.cli.internal.console.Json;
import dev.jobwright.sdk.internal.format.Schema;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "schema", description = "Prints the JSON Schema of Jobwright's files, for editors.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class SchemaCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    spec.commandLine().getOut().println(Json.writeIndented(Schema.tree()));
    return 0;
  }
}
