package dev.jobwright.core.internal.output;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The values within text that a template captures, as with {@code <#assign>}. Their place is not
 * known yet, so a mark stands for each until that text is printed.
 */
final class Captures {
  /** No value may hold a NUL. */
  private static final Pattern MARK = Pattern.compile("\0(\\d{1,9})\1");

  private static final Pattern CUT_MARK = Pattern.compile("\0\\d*+\\z");

  private final List<Object> values = new ArrayList<>(0);

  boolean isEmpty() {
    return values.isEmpty();
  }

  /** The mark for a string or an {@link Encoded}. */
  String mark(Object value) {
    values.add(value);
    return "\0" + (values.size() - 1) + "\1";
  }

  /**
   * Passes on the text between the marks, and the values, in order.
   *
   * @return the start of a mark that the text ends in, since {@code <#compress>} writes in pieces
   */
  String replay(String text, Consumer<String> ownText, Consumer<Object> value) {
    int start = 0;
    for (Matcher mark = MARK.matcher(text); mark.find(); ) {
      int index = Integer.parseInt(mark.group(1));
      if (index < values.size()) {
        ownText.accept(text.substring(start, mark.start()));
        value.accept(values.get(index));
        start = mark.end();
      }
    }
    Matcher cut = CUT_MARK.matcher(text);
    int end = cut.find(start) ? cut.start() : text.length();
    ownText.accept(text.substring(start, end));
    return text.substring(end);
  }
}
