package dev.jobwright.testkit.manual;

import java.util.Optional;

/**
 * A fenced block of a page.
 *
 * @param kind the text after the opening fence, such as {@code yaml} or {@code console cluster}
 * @param fileName the name under which the page asks the reader to save it
 * @param output the {@code text} block that follows it directly
 */
record Block(
    Page page,
    long line,
    String kind,
    String code,
    Optional<String> fileName,
    Optional<String> output) {
  @Override
  public String toString() {
    return page + ":" + line;
  }
}
