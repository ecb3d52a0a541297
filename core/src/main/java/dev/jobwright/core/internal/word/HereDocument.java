package dev.jobwright.core.internal.word;

/** A script inside another script. */
public final class HereDocument {
  private HereDocument() {}

  /** The redirection and the here-document that give a command this text, untouched. */
  public static String hereDocument(String text) {
    String end = "END_OF_SCRIPT";
    while (text.contains(end)) {
      end += "_";
    }
    return "<<'" + end + "'\n" + (text.endsWith("\n") ? text : text + "\n") + end;
  }
}
