package dev.jobwright.testsupport;

/** For assertions about generated shell code. */
public final class Scripts {
  private Scripts() {}

  /** The script with each command on one line. */
  public static String unwrapped(String script) {
    return script.replaceAll(" \\\\\n *", " ");
  }
}
