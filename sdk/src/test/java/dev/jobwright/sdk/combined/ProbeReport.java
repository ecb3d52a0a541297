package dev.jobwright.sdk.combined;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one process of {@code probe.c} saw: the values of each key, in order. */
record ProbeReport(Map<String, List<String>> values) {
  private static final Pattern LINE = Pattern.compile("(?m)probe (\\p{XDigit}+) (\\w+) (\\S*)$");

  /** The reports in a log, whose other lines are passed over. */
  static List<ProbeReport> allIn(String log) {
    Map<String, Map<String, List<String>>> processes = new LinkedHashMap<>();
    for (Matcher line = LINE.matcher(log); line.find(); ) {
      processes
          .computeIfAbsent(line.group(1), id -> new LinkedHashMap<>())
          .computeIfAbsent(line.group(2), key -> new ArrayList<>())
          .add(URLDecoder.decode(line.group(3), UTF_8));
    }
    return processes.values().stream().map(ProbeReport::new).toList();
  }

  List<String> all(String key) {
    return values.getOrDefault(key, List.of());
  }

  /** The key's only value, or the empty text. */
  String get(String key) {
    return String.join("", all(key));
  }

  Map<String, String> variables() {
    Map<String, String> variables = new TreeMap<>();
    for (String variable : all("variable")) {
      String[] sides = variable.split("=", 2);
      variables.put(sides[0], sides[1]);
    }
    return variables;
  }

  Optional<String> variable(String name) {
    return Optional.ofNullable(variables().get(name));
  }

  boolean usesMpi() {
    return values.containsKey("world");
  }

  String rank() {
    return usesMpi() ? get("rank") : variable("SLURM_PROCID").orElse("0");
  }

  /** A container may have a host name of its own, and mpirun may pass on the first node's name. */
  String node() {
    return usesMpi() ? get("host") : variable("SLURMD_NODENAME").orElse("");
  }
}
