package dev.jobwright.core.internal.recorded;

/** How a record keeps any text on one line. The shell needs only substitutions for it. */
final class Escapes {
  private Escapes() {}

  static String encode(String text) {
    return text.replace("%", "%25").replace("\n", "%0A");
  }

  static String decode(String text) {
    return text.replace("%0A", "\n").replace("%25", "%");
  }
}
