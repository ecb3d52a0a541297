package dev.jobwright.cli;

import java.io.PrintWriter;
import picocli.CommandLine;

/** Arguments and paths that are not text in the locale's encoding. */
final class MisreadText {
  private MisreadText() {}

  /** Java decodes bytes that are invalid in the locale's encoding as U+FFFD. */
  static boolean is(String text) {
    return text.indexOf(0xFFFD) >= 0;
  }

  static int refuse(String what, PrintWriter err) {
    err.println("error: " + what + " is not text in this locale's encoding");
    err.println("  fix: set LC_ALL=C.UTF-8");
    err.flush();
    return CommandLine.ExitCode.USAGE;
  }
}
