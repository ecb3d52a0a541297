package dev.jobwright.core.internal.output;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Text that is in the output's own syntax already, so a template prints it without quoting. */
public record Encoded(String text) {
  /** Lines as one piece, with no line break at its end. */
  public static Encoded lines(List<String> lines) {
    return new Encoded(lines.size() == 1 ? lines.get(0) : String.join("\n", lines));
  }

  public static List<Encoded> each(Collection<String> texts) {
    List<Encoded> encoded = new ArrayList<>(texts.size());
    texts.forEach(text -> encoded.add(new Encoded(text)));
    return encoded;
  }
}
