package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.internal.batch.Directive;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.pbs.internal.directive.DirectiveQuoting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Collects a script's directives. It encodes each, and reports any that two fields set. */
final class Directives {
  private final Map<String, Directive> byName = new LinkedHashMap<>();
  private final Report report;

  Directives(Report report) {
    this.report = report;
  }

  List<Directive> all() {
    return List.copyOf(byName.values());
  }

  boolean has(String name) {
    return byName.containsKey(name);
  }

  void flag(String letter, String field) {
    put(letter, new Directive(letter, Optional.empty(), "-" + letter, field));
  }

  void option(String letter, String value, String field) {
    add(letter, letter, value, field);
  }

  /** A job-wide resource. qsub splits the word once more, at commas and blanks outside quotes. */
  void resource(String name, String value, String field) {
    if (!value.matches("[ -~&&[^&]]*")) {
      refuse(value, "a resource holds only printable ASCII without &", field);
    }
    // The values within a chunk have their own quotes, which must reach the server.
    add("l " + name, "l", name + "=" + quotedIf("[,\\s'\"]", value, field), field);
  }

  void attribute(String name, String value, String field) {
    add("W " + name, "W", name + "=" + quotedIf("[=]|^['\"]", value, field), field);
  }

  private String quotedIf(String special, String value, String field) {
    if (!value.matches("(?s).*(" + special + ").*")) {
      return value;
    }
    if (value.contains("'") && value.contains("\"")) {
      refuse(value, "it has no form for both kinds of quote in one value", field);
    }
    return value.contains("'") ? '"' + value + '"' : "'" + value + "'";
  }

  private void add(String name, String letter, String value, String field) {
    if (report.text(field, value).matches("(?s).*[\n\r].*")) {
      refuse(value, "a #PBS line has no form for a line break", field);
    }
    String text = "-" + letter + " " + DirectiveQuoting.word(value);
    put(name, new Directive(letter, Optional.of(value), text, field));
  }

  private void put(String name, Directive directive) {
    Directive earlier = byName.putIfAbsent(name, directive);
    if (earlier != null && !earlier.text().equals(directive.text())) {
      report.error(
          CoreCode.CONFLICT,
          directive.field(),
          "-" + name + " is already set by " + earlier.field(),
          "keep one of the two");
    }
  }

  private void refuse(String value, String cause, String field) {
    report.error(
        CoreCode.CANNOT_ENCODE,
        field,
        "PBS cannot take " + Report.quote(value) + ": " + cause,
        "change the value");
  }
}
