package dev.jobwright.sdk.fuzz;

import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A question to a scheduler, and what the host answers. No process is started.
 *
 * <pre>
 * SCHEDULER QUESTION [ID]...
 * ==&gt; EXIT-STATUS NAME-OF-THE-CALL
 * its standard output
 * ==&gt; stderr
 * its standard error, if any
 * </pre>
 *
 * Calls of one name get their replies in order, and the last reply is repeated. A {@code ␀} and the
 * line break after it stand for NUL, and <code>{uuid}</code> for the UUID in the call's code.
 */
final class Transcript {
  /** Ends a question where it would submit, since a submission pauses between its tries. */
  static final class Submits extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private static final Pattern START = Pattern.compile("(?md)^(?===> -?\\d{1,3} )");
  private static final Pattern REPLY =
      Pattern.compile("(?s)==> (-?\\d+) ([^\n]*)\n(.*?)(?:==> stderr\n(.*))?");
  private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}-[\\p{XDigit}-]{27}");
  private static final int MOST_CALLS = 1000;

  private final List<String> question;
  private final Map<String, Deque<Reply>> replies = new HashMap<>();
  private int calls;

  Transcript(String text) {
    String[] parts = START.split(text, -1);
    question = List.of(parts[0].strip().split(" ", -1));
    for (String part : parts) {
      Matcher reply = REPLY.matcher(part.replace("␀\n", "\0"));
      if (reply.matches()) {
        String name = reply.group(2);
        String errors = reply.group(4) == null ? "" : reply.group(4);
        replies
            .computeIfAbsent(name, any -> new ArrayDeque<>())
            .add(new Reply(name, Integer.parseInt(reply.group(1)), reply.group(3), errors));
      }
    }
  }

  /** The words of the first line. */
  List<String> question() {
    return question;
  }

  Transport host() {
    return Transport.here().answeredBy(this::answer);
  }

  private Reply answer(Call call) {
    if (++calls > MOST_CALLS) {
      throw new AssertionError("the client keeps asking: " + call.name());
    }
    if (call.createsDirectory()) {
      throw new Submits();
    }
    Deque<Reply> left = replies.get(call.name());
    if (left == null) {
      return new Reply(call.name(), 0, "", "");
    }
    Reply reply = left.size() > 1 ? left.remove() : left.element();
    Matcher uuid = UUID.matcher(call.code());
    String out = reply.out();
    if (out.contains("{uuid}") && uuid.find()) {
      out = out.replace("{uuid}", uuid.group());
    }
    return new Reply(reply.command(), reply.status(), out, reply.err());
  }
}
