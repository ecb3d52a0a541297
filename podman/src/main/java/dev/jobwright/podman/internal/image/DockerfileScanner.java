package dev.jobwright.podman.internal.image;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a Dockerfile into instructions as a builder does, while the text is being written. */
final class DockerfileScanner {
  private static final Pattern CONTINUATION = Pattern.compile("\\\\[ \\t]*$");
  private static final Pattern HERE_DOCUMENT =
      Pattern.compile("(?i:RUN|COPY|ADD)\\s.*?(?<!<)<<-?['\"]?(\\w+)");

  private final List<String> instructions = new ArrayList<>();
  private final StringBuilder unfinished = new StringBuilder();
  private String hereDocumentEnd = "";
  private int position;

  /** The instructions of a whole text, each on one line, without comments. */
  static List<String> instructionsOf(String text) {
    DockerfileScanner scanner = new DockerfileScanner();
    scanner.scan(text + "\n");
    scanner.endInstruction();
    return scanner.instructions;
  }

  /** Reads the whole lines that have been added since the last call. */
  void scan(CharSequence text) {
    for (int end = position; end < text.length(); end++) {
      if (text.charAt(end) == '\n') {
        read(text.subSequence(position, end).toString());
        position = end + 1;
      }
    }
  }

  /** The earlier lines of an instruction that is being continued, joined. */
  String unfinished() {
    return unfinished.toString();
  }

  boolean isInHereDocument() {
    return !hereDocumentEnd.isEmpty();
  }

  private void read(String line) {
    if (isInHereDocument()) {
      hereDocumentEnd = line.strip().equals(hereDocumentEnd) ? "" : hereDocumentEnd;
    } else if (!line.isBlank() && !line.stripLeading().startsWith("#")) {
      // A builder drops blank lines and comments even within a continued instruction.
      Matcher continuation = CONTINUATION.matcher(line);
      if (continuation.find()) {
        unfinished.append(line, 0, continuation.start());
      } else {
        unfinished.append(line);
        endInstruction();
      }
    }
  }

  private void endInstruction() {
    String instruction = unfinished.toString().strip();
    unfinished.setLength(0);
    if (!instruction.isEmpty()) {
      instructions.add(instruction);
      // Between quotes, as in every JSON list, << is only text.
      Matcher start = HERE_DOCUMENT.matcher(instruction);
      if (start.lookingAt()
          && !QuoteState.atEndOf(
                  instruction.substring(0, instruction.lastIndexOf("<<", start.start(1))))
              .isQuoted()) {
        hereDocumentEnd = start.group(1);
      }
    }
  }
}
