package dev.jobwright.core.internal.util;

/** How a record keeps any text on one line. The shell needs only substitutions for it. */
public final class Escapes {
  private Escapes() {}

  public static String encode(String text) {
    return text.replace("%", "%25").replace("\n", "%0A");
  }

  public static String decode(String text) {
    return text.replace("%0A", "\n").replace("%25", "%");
  }
}
