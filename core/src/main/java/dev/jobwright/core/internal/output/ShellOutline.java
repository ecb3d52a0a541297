package dev.jobwright.core.internal.output;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where the commands of a shell script begin, and what each lies in. */
final class ShellOutline {
  private static final Pattern TOKEN =
      Pattern.compile("&&|\\|[|&]?|\\([ \t]*\\)|(?:[<>]&|&>|>\\||[^\\s;&|()])++|[\n;&()]");

  private static final Set<String> OPENERS =
      Set.of("{", "if", "case", "for", "select", "while", "until");
  private static final Set<String> CLOSERS = Set.of("}", "fi", "esac", "done");
  private static final Set<String> BEFORE_A_COMMAND = Set.of("then", "elif", "else", "do", "time");

  /** A command, which may hold others. Those around it decide how it runs. */
  static final class Command {
    private final String opener;
    private final List<Command> around;
    private final List<Command> pipeline;

    /** Whether it surely runs, once, and {@code set -e} sees it fail. */
    private boolean isSure;

    private boolean isSubshell;

    private Command(String opener, boolean isSure, List<Command> around, List<Command> pipeline) {
      this.opener = opener;
      this.isSure = isSure;
      this.around = around;
      this.pipeline = pipeline;
      this.isSubshell = opener.equals("(");
    }

    boolean isSure() {
      return isSure && around.stream().allMatch(outer -> outer.isSure);
    }

    boolean isInSubshell() {
      return around.stream().anyMatch(outer -> outer.isSubshell);
    }

    boolean isBeside(Command other) {
      return around.equals(other.around);
    }
  }

  private final NavigableMap<Integer, Command> commands = new TreeMap<>();
  private final Deque<Command> open = new ArrayDeque<>();

  /** The commands that the next operator applies to. */
  private List<Command> pipeline = new ArrayList<>();

  private boolean atCommand = true;
  private boolean atFunctionName;

  /** Whether the last word ended in {@code =}, so that {@code ()} is an empty array. */
  private boolean isAssignment;

  /** Whether the next command follows an operator, a {@code !} or a function's name. */
  private boolean depends;

  private boolean hasExited;

  ShellOutline(String script) {
    for (Matcher token = TOKEN.matcher(ShellScanner.syntaxOf(script)); token.find(); ) {
      read(token.group(), token.start());
    }
    open.forEach(unclosed -> unclosed.isSure = false);
  }

  /** The command that begins exactly here. */
  Optional<Command> at(int offset) {
    return Optional.ofNullable(commands.get(offset));
  }

  boolean hasCommandFrom(int offset) {
    return commands.ceilingKey(offset) != null;
  }

  private void read(String token, int offset) {
    switch (token) {
      case "#" -> {}
      case "\n", ";" -> atCommand = true;
      case "|", "|&" -> {
        pipeline.forEach(member -> member.isSubshell = true);
        atCommand = true;
        depends = true;
      }
      case "&&", "||", "&" -> {
        pipeline.forEach(member -> member.isSure = false);
        atCommand = true;
        depends = !token.equals("&");
      }
      case "(" -> begin(token, offset);
      case ")" -> {
        // In "case" it ends a pattern.
        atCommand = open.isEmpty() || !open.getFirst().opener.equals("(");
        if (!atCommand) {
          close();
        }
      }
      default -> readWord(token, offset);
    }
  }

  private void readWord(String word, int offset) {
    if (atFunctionName || word.startsWith("(")) {
      // What follows "name()" or "function name" is a function's body.
      atFunctionName = false;
      atCommand = !word.startsWith("(") || !isAssignment;
      depends = atCommand;
    } else if (!atCommand || BEFORE_A_COMMAND.contains(word)) {
      isAssignment = word.endsWith("=");
    } else if (word.equals("!") || word.equals("coproc")) {
      depends = true;
    } else if (word.equals("function")) {
      atFunctionName = true;
    } else if (CLOSERS.contains(word)) {
      close();
    } else {
      begin(word, offset);
    }
  }

  private void begin(String word, int offset) {
    boolean opens = word.equals("(") || OPENERS.contains(word);
    boolean isPlain = !opens || word.equals("(") || word.equals("{");
    if (atCommand && !depends) {
      pipeline = new ArrayList<>();
    }
    Command command =
        new Command(
            word, atCommand && !depends && !hasExited && isPlain, List.copyOf(open), pipeline);
    pipeline.add(command);
    commands.put(offset, command);
    hasExited |= word.equals("exit") && open.isEmpty() && !depends;
    if (opens) {
      open.push(command);
    }
    isAssignment = word.endsWith("=");
    atCommand = opens;
    depends = false;
  }

  private void close() {
    Command closed = open.poll();
    pipeline = closed == null ? pipeline : closed.pipeline;
    atCommand = false;
  }
}
