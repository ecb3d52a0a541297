package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.slurm.internal.query.Listing.Columns;
import dev.jobwright.slurm.internal.query.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The logs of one job or task. Their patterns are filled in as its node did. */
record LogPaths(Row row) {
  private static final String SEPARATOR = "\u001f";

  static final Columns QUEUE =
      new Columns(
          SEPARATOR,
          List.of(
              "RestartCnt",
              "UserName",
              "BatchHost",
              "TimeUsed",
              "Reason",
              "WorkDir",
              "StdOut",
              "StdErr",
              "Name"));

  /** The same columns but the first, by accounting's names. */
  static final Columns ACCOUNTING =
      new Columns(
          SEPARATOR,
          List.of(
              "User", "NodeList", "Elapsed", "Reason", "WorkDir", "StdOut", "StdErr", "JobName"));

  private static final Pattern FIELD = Pattern.compile("%(\\d{0,2})(.)");
  private static final int WIDEST_NUMBER = 10;

  /** The value of {@code %a} for a job that is not an array. */
  private static final String NO_INDEX = "4294967294";

  private static final Set<String> NO_NODE = Set.of("", "n/a", "(null)", "None assigned");
  private static final Set<String> NOT_STARTED = Set.of("PENDING", "CONFIGURING");
  private static final Set<String> ENDED_BY_ITSELF =
      Set.of("COMPLETED", "FAILED", "TIMEOUT", "OUT_OF_MEMORY");

  /** None before it has started: a file at its path would be that of an earlier job. */
  List<LogFile> files() {
    boolean waits =
        NOT_STARTED.contains(row.state())
            || (row.state().equals("RUNNING") && detail("Reason").equals("Prolog"));
    if (waits) {
      return List.of();
    }
    if (NO_NODE.contains(detail("BatchHost"))) {
      // One that was requeued and then cancelled has the logs of its earlier attempt.
      return detail("RestartCnt").matches("[1-9]\\d*") ? files(false) : List.of();
    }
    return files(mustExist());
  }

  /** The logs of another task of this array, if their names tell that no other job wrote them. */
  Optional<List<LogFile>> ofSibling(String part) {
    boolean certain =
        isTask()
            && Stream.of(outPattern(), errPattern())
                .allMatch(pattern -> pattern.matches("(?!.*(%\\d*[jJN]|\\\\)).*%\\d*A.*"));
    Row sibling =
        new Row(row.number(), part, part, row.raw(), row.submitted(), "", "", row.details());
    return certain ? Optional.of(new LogPaths(sibling).files(false)) : Optional.empty();
  }

  /**
   * For a task of one part of an array, the paths as the whole array would have had them. This
   * undoes {@code PartPattern}; empty where its work cannot be told from the user's text.
   */
  Optional<LogPaths> ofWhole(String firstNumber, int offset, int blockSize) {
    String index = offset / blockSize + "%" + (Integer.toString(blockSize).length() - 1) + "a";
    List<String> details = new ArrayList<>(row.details());
    for (String name : List.of("StdOut", "StdErr")) {
      String pattern = detail(name);
      if (offset > 0 && !isAbsent(pattern)) {
        if (!pattern.contains(index) || pattern.contains("0" + index)) {
          return Optional.empty();
        }
        String base = pattern.startsWith(detail("WorkDir") + "/") ? detail("WorkDir") + "/" : "";
        String rest = pattern.substring(base.length()).replace(index, "%a");
        details.set(
            position(name), base + rest.replaceAll("(?<![%\\d])" + firstNumber + "(?!\\d)", "%A"));
      }
    }
    return Optional.of(
        new LogPaths(
            new Row(
                firstNumber, row.part(), row.key(), row.raw(), row.submitted(), "", "", details)));
  }

  private List<LogFile> files(boolean mustExist) {
    OptionalInt task =
        isTask() ? OptionalInt.of(Integer.parseInt(row.part().substring(1))) : OptionalInt.empty();
    String out = expand(outPattern());
    String err = expand(errPattern());
    List<LogFile> files = new ArrayList<>(List.of(new LogFile(task, out, false, mustExist)));
    if (!err.equals(out)) {
      files.add(new LogFile(task, err, true, mustExist));
    }
    return files;
  }

  /**
   * A job may be stopped before it has opened its log, and a network file system may take a minute
   * to show the log of one that runs.
   */
  private boolean mustExist() {
    String young = row.hasEnded() ? "[0:]*[01]" : "(00:)?0?0:\\d\\d|INVALID";
    return ENDED_BY_ITSELF.contains(row.state()) || !detail("TimeUsed").matches(young);
  }

  private String outPattern() {
    return isDefault(detail("StdOut"))
        ? isTask() ? "slurm-%A_%a.out" : "slurm-%j.out"
        : detail("StdOut");
  }

  private String errPattern() {
    String err = detail("StdErr");
    return isAbsent(err) || err.equals(detail("StdOut")) ? outPattern() : err;
  }

  /** Up to 23.11, squeue makes up a name for the default log, and for a task it is wrong. */
  private boolean isDefault(String pattern) {
    return isAbsent(pattern) || pattern.equals(detail("WorkDir") + "/slurm-" + row.raw() + ".out");
  }

  private boolean isTask() {
    return row.part().startsWith("_");
  }

  private String firstNode() {
    return detail("BatchHost").replaceAll("\\[(\\d+)[^\\]]*]", "$1").replaceAll(",.*", "");
  }

  private String detail(String name) {
    return position(name) < 0 ? "" : row.details().get(position(name));
  }

  private int position(String detail) {
    return QUEUE.details().indexOf(detail) - QUEUE.details().size() + row.details().size();
  }

  private static boolean isAbsent(String pattern) {
    return pattern.isEmpty() || pattern.equals("(null)") || pattern.equals("N/A");
  }

  private String expand(String pattern) {
    // Slurm prints the directory before a relative pattern, but expands nothing in that part.
    String base = detail("WorkDir") + "/";
    boolean relative = pattern.startsWith(base) || !pattern.startsWith("/");
    String rest = pattern.startsWith(base) ? pattern.substring(base.length()) : pattern;
    String path =
        rest.contains("\\")
            ? rest.replaceAll("\\\\(\\\\?)", "$1")
            : FIELD.matcher(rest).replaceAll(field -> Matcher.quoteReplacement(value(field)));
    return relative ? base + path : path;
  }

  private String value(MatchResult field) {
    int width =
        field.group(1).isEmpty() ? 0 : Math.min(WIDEST_NUMBER, Integer.parseInt(field.group(1)));
    UnaryOperator<String> padded =
        number -> "0".repeat(Math.max(0, width - number.length())) + number;
    return switch (field.group(2)) {
      case "%" -> "%";
      case "A" -> padded.apply(row.number());
      case "a" -> padded.apply(isTask() ? row.part().substring(1) : NO_INDEX);
      case "j", "J" -> padded.apply(row.raw());
      case "n", "t" -> padded.apply("0");
      case "N" -> firstNode();
      case "s" -> "batch";
      case "u" -> detail("UserName");
      case "x" -> detail("Name");
      default -> field.group();
    };
  }
}
