package dev.jobwright.cli;

import dev.jobwright.testsupport.Outcome;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** Runs the command line in this process. */
public final class Cli {
  private Cli() {}

  public static Outcome jobwright(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(
            new PrintWriter(out),
            new PrintWriter(err),
            Stream.of(args).map(Object::toString).toArray(String[]::new));
    return new Outcome(status, out.toString(), err.toString());
  }
}
