package dev.jobwright.podman.internal.image;

/** The kind of quotes that the end of an instruction's text lies in. */
enum QuoteState {
  NONE,
  SINGLE,
  DOUBLE,
  /** Directly after a backslash. */
  ESCAPED;

  static QuoteState atEndOf(String text) {
    QuoteState state = NONE;
    boolean escaped = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (escaped) {
        escaped = false;
      } else if (c == '\\' && state != SINGLE) {
        escaped = true;
      } else if (c == '\'' && state != DOUBLE) {
        state = state == NONE ? SINGLE : NONE;
      } else if (c == '"' && state != SINGLE) {
        state = state == NONE ? DOUBLE : NONE;
      }
    }
    return escaped ? ESCAPED : state;
  }

  boolean isQuoted() {
    return this != NONE;
  }
}
