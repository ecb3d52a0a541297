package dev.jobwright.cli.compat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.jobwright.cli.Cli;
import dev.jobwright.testsupport.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Makes the calls of the table on standard input, and prints it with new facts. A line that begins
 * with {@code $} is a call, and the indented lines under it are its facts. No fact depends on
 * wording or layout.
 */
final class Calls {
  static final String CALL = "$ ";
  static final String FACT = "  ";

  private static final ObjectMapper JSON = new ObjectMapper();

  /** Where the stand-in commands note what they were asked to do. */
  private static final Path REACHED = Path.of("reached");

  private Calls() {}

  public static void main(String[] args) throws IOException {
    for (String line : new String(System.in.readAllBytes(), UTF_8).lines().toList()) {
      if (!line.startsWith(FACT)) {
        System.out.println(line);
      }
      if (line.startsWith(CALL)) {
        facts(List.of(line.substring(CALL.length()).split(" ")))
            .forEach(fact -> System.out.println(FACT + fact));
      }
    }
  }

  private static Set<String> facts(List<String> call) throws IOException {
    Files.writeString(REACHED, "");
    Outcome outcome = Cli.jobwright(call.toArray());
    Set<String> facts = new LinkedHashSet<>();
    facts.add("exit " + outcome.status() + (outcome.out().isEmpty() ? "" : ", with output"));
    find("(?m) \\[([a-z-]+)]$", outcome.err()).forEach(code -> facts.add("code " + code));
    // The inputs hold marks, by which their text is found whatever stands around it.
    List<String> marks = find("(MARK[\\w-]+)", outcome.out());
    if (Set.of("run", "logs").contains(call.get(0))) {
      addAll(facts, "stdout", marks);
      addAll(facts, "stderr", find("(?m)^(MARK[\\w-]+)", outcome.err()));
    } else {
      marks.forEach(mark -> facts.add("holds " + mark));
    }
    addAll(facts, "reached", Files.readAllLines(REACHED).stream().distinct().toList());
    if (outcome.out().isEmpty()) {
      if (call.contains("--out") && outcome.status() == 0) {
        Path folder = Path.of(call.get(call.indexOf("--out") + 1));
        // Whether a submit file needs a wrapper is a matter of layout.
        Release.files(folder).stream()
            .filter(file -> !file.toString().endsWith(".condor.sh"))
            .forEach(file -> facts.add("wrote " + file));
      }
    } else if (call.contains("--json")) {
      addJson(facts, "json ", JSON.readValue(outcome.out(), Object.class));
    } else if (call.equals(List.of("schema"))) {
      addKeys(facts, JSON.readValue(outcome.out(), Object.class));
    } else if (call.get(0).equals("submit") && !call.contains("--help")) {
      addAll(facts, "ids", outcome.out().lines().toList());
    }
    return facts;
  }

  /** As one fact, so that an item too many is a difference too. */
  private static void addAll(Set<String> facts, String name, List<String> items) {
    if (!items.isEmpty()) {
      facts.add(name + " " + String.join("; ", items));
    }
  }

  private static void addJson(Set<String> facts, String path, Object value) throws IOException {
    if (value instanceof List<?> list) {
      facts.add(path + "[] has " + list.size());
      for (int i = 0; i < list.size(); i++) {
        addJson(facts, path + "[" + i + "]", list.get(i));
      }
    } else if (value instanceof Map<?, ?> map) {
      if (path.endsWith(".tasks")) {
        facts.add(path + " has " + map.size());
      }
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        addJson(facts, path + "." + entry.getKey(), entry.getValue());
      }
    } else {
      facts.add(path.endsWith(".reason") ? path : path + " = " + JSON.writeValueAsString(value));
    }
  }

  /** The examples use only some of the keys and choices that stored files may have. */
  private static void addKeys(Set<String> facts, Object schema) {
    List<Object> parts = new ArrayList<>();
    if (schema instanceof Map<?, ?> map) {
      if (map.get("properties") instanceof Map<?, ?> keys) {
        keys.keySet().forEach(key -> facts.add("key " + key));
      }
      if (map.get("enum") instanceof List<?> choices) {
        choices.forEach(choice -> facts.add("choice " + choice));
      }
      parts.addAll(map.values());
    } else if (schema instanceof List<?> list) {
      parts.addAll(list);
    }
    parts.forEach(part -> addKeys(facts, part));
  }

  static List<String> find(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(found -> found.group(1)).toList();
  }
}
