package dev.jobwright.core.internal.ranks;

import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.WordPart;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds a step whose tasks each take their own node for the one on which they should all meet. */
public final class Rendezvous {
  private static final String OWN_NODE =
      "(\\$\\{node\\.name}|\\$\\{?HOSTNAME\\b}?|\\$\\(hostname[^)]{0,20}\\))";

  /** An option that names the meeting point, or any address with a port. */
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?i:rdzv|rendezvous|master|coordinator|head|main.process|init.method|dist.url)"
              + "[\\w.-]{0,20}[= ][\"']?(\\w{1,8}://)?"
              + OWN_NODE
              + "|"
              + OWN_NODE
              + ":(\\d|\\$\\{?\\w{0,20}(?i:port))");

  private static final Pattern SERVES = Pattern.compile("(?i)listen|bind|advertise|local");

  private Rendezvous() {}

  /** Checks a step whose tasks may be on several nodes. */
  public static void check(StepContext context) {
    Step step = context.step();
    String code =
        step.shellCode()
            .orElseGet(
                () -> step.command().stream().map(Word::toString).collect(Collectors.joining(" ")));
    String ownName = context.platform().variable(WordPart.Kind.NODE_NAME);
    String text = code.replace("$" + ownName, "$HOSTNAME").replace("${" + ownName, "${HOSTNAME");
    if (text.contains("$")
        && ADDRESS.matcher(text).results().anyMatch(found -> !isServed(text, found.start()))) {
      context
          .report()
          .warning(
              CoreCode.RUN_TIME_VALUE,
              context.field(step.shellCode().isPresent() ? "shell" : "command"),
              "each task puts in the name of its own node, so the tasks do not meet at one address",
              step.shellCode().isPresent()
                  ? "pass ${job.firstNode} and ${job.port} through env, and read them here"
                  : "use ${job.firstNode}, and ${job.port} for its port");
    }
  }

  /** Whether the option before this place names an address that each task offers itself. */
  private static boolean isServed(String text, int start) {
    int option = text.lastIndexOf(" -", start);
    return option >= 0 && SERVES.matcher(text).region(option, start).find();
  }
}
