package dev.jobwright.core.internal.word;

/** A script inside another script. */
public final class HereDocument {
  private HereDocument() {}

  /**
   * The redirection and the here-document that give a command this text as its input, unexpanded.
   */
  public static String of(String text) {
    String end = absentFrom(text, "END_OF_SCRIPT");
    return "<<'" + end + "'\n" + (text.endsWith("\n") ? text : text + "\n") + end;
  }

  /** A marker that begins with this name, and is not in the text. */
  public static String absentFrom(String text, String name) {
    String marker = name;
    while (text.contains(marker)) {
      marker += "_";
    }
    return marker;
  }
}
