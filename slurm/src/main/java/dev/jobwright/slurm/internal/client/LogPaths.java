package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.run.SchedulerException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks Slurm where a job's logs are, and fills in their patterns as its node did. */
final class LogPaths {
  private static final String SEPARATOR = "\u001f";
  private static final Pattern FIELD = Pattern.compile("%(\\d{0,2})(.)");
  private static final int WIDEST_NUMBER = 10;

  /** The value of {@code %a} for a job that is not an array. */
  private static final String NO_INDEX = "4294967294";

  private record Row(
      String id,
      String ownNumber,
      String user,
      String node,
      String workdir,
      String out,
      String err,
      String name) {
    String number() {
      return id.replaceAll("\\D.*", "");
    }

    String part() {
      return id.substring(number().length());
    }

    String index() {
      return part().startsWith("_") ? part().substring(1) : NO_INDEX;
    }
  }

  private LogPaths() {}

  /** The logs in task order. For errors, only those that are separate from standard output. */
  static List<String> of(SlurmCommands commands, SlurmId id, boolean errors) {
    Set<String> wanted = Set.copyOf(id.parts());
    Map<String, Row> rows = new HashMap<>();
    String format =
        Stream.of("JobArrayID", "JobID", "UserName", "BatchHost", "WorkDir", "StdOut", "StdErr")
                .map(field -> field + ":" + SEPARATOR + ",")
                .collect(Collectors.joining())
            + "Name:";
    read(commands.squeue(id.cluster(), "--jobs=" + id.number(), format), rows);
    if (!rows.keySet().containsAll(wanted)) {
      readAccounting(commands, id, rows);
    }
    if (rows.isEmpty()) {
      throw new SchedulerException(
          "Slurm no longer knows where the logs of "
              + id.toJobId()
              + " are; that takes accounting, and Slurm 24.05 or later");
    }
    return rows.values().stream()
        .filter(row -> id.part().isEmpty() || wanted.contains(row.part()))
        .filter(row -> row.part().matches("|_\\d+|\\+0"))
        .sorted(Comparator.comparingLong(row -> Long.parseLong(row.index())))
        .flatMap(row -> path(row, errors).stream())
        .distinct()
        .toList();
  }

  private static void readAccounting(SlurmCommands commands, SlurmId id, Map<String, Row> rows) {
    try {
      commands
          .sacct(
              id.cluster(),
              List.of(id.number()),
              "--allocations",
              "--delimiter=" + SEPARATOR,
              "--format=JobID,JobIDRaw,User,NodeList,WorkDir,StdOut,StdErr,JobName")
          .ifPresent(text -> read(text, rows));
    } catch (SchedulerException e) {
      if (!String.valueOf(e.getMessage()).contains("Invalid field requested")) {
        throw e;
      }
    }
  }

  private static void read(String text, Map<String, Row> rows) {
    for (String line : text.split("\n", -1)) {
      String[] f = line.split(SEPARATOR, 8);
      if (f.length == 8) {
        String firstNode = f[3].replaceAll("\\[(\\d+)[^\\]]*]", "$1").replaceAll(",.*", "");
        Row row = new Row(f[0], f[1], f[2], firstNode, f[4], f[5], f[6], f[7]);
        rows.putIfAbsent(row.part(), row);
      }
    }
  }

  private static Optional<String> path(Row row, boolean errors) {
    String defaultPattern = row.part().startsWith("_") ? "slurm-%A_%a.out" : "slurm-%j.out";
    String out = expand(isAbsent(row.out()) ? defaultPattern : row.out(), row);
    if (!errors) {
      return Optional.of(out);
    }
    return isAbsent(row.err())
        ? Optional.empty()
        : Optional.of(expand(row.err(), row)).filter(err -> !err.equals(out));
  }

  private static boolean isAbsent(String pattern) {
    return pattern.isEmpty() || pattern.equals("(null)");
  }

  private static String expand(String pattern, Row row) {
    // Slurm prints the directory before a relative pattern, but expands nothing in that part.
    String base = row.workdir() + "/";
    boolean relative = pattern.startsWith(base) || !pattern.startsWith("/");
    String rest = pattern.startsWith(base) ? pattern.substring(base.length()) : pattern;
    String path =
        rest.contains("\\")
            ? rest.replaceAll("\\\\(\\\\?)", "$1")
            : FIELD.matcher(rest).replaceAll(field -> Matcher.quoteReplacement(value(field, row)));
    return relative ? base + path : path;
  }

  private static String value(MatchResult field, Row row) {
    int width =
        field.group(1).isEmpty() ? 0 : Math.min(WIDEST_NUMBER, Integer.parseInt(field.group(1)));
    UnaryOperator<String> padded =
        number -> "0".repeat(Math.max(0, width - number.length())) + number;
    return switch (field.group(2)) {
      case "%" -> "%";
      case "A" -> padded.apply(row.number());
      case "a" -> padded.apply(row.index());
      case "j", "J" -> padded.apply(row.ownNumber());
      case "n", "t" -> padded.apply("0");
      case "N" -> row.node();
      case "s" -> "batch";
      case "u" -> row.user();
      case "x" -> row.name();
      default -> field.group();
    };
  }
}
