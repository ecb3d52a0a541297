package dev.jobwright.core.internal.output;

import java.util.List;

/**
 * A template's output.
 *
 * @param ownText the template's own text, with one letter in place of each value that is not empty
 * @param places where in that text it printed code, in order
 */
public record Printed(String text, CharSequence ownText, List<Place> places) {
  /** One printing of a piece of code. */
  public record Place(Encoded code, int offset) {}
}
