package dev.jobwright.gridengine.internal.site;

import dev.jobwright.core.internal.batch.Directive;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.gridengine.internal.directive.DirectiveQuoting;
import dev.jobwright.gridengine.internal.directive.DirectiveReader;
import dev.jobwright.gridengine.internal.directive.Option;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The options of one job. qsub lets the last of two win in silence, so this reports them. */
public final class OptionList {
  /** qsub may ignore what a line has beyond this. */
  private static final int LONGEST_LINE = 2000;

  private record Asked(Option option, String field) {}

  private final Report report;
  private final Map<String, Asked> byKey = new HashMap<>();
  private final List<Directive> directives = new ArrayList<>();

  public OptionList(Report report) {
    this.report = report;
  }

  public void add(String field, String name, String... values) {
    add(field, Option.of(name, values));
  }

  /** Adds the options in text that would follow {@code #$}. */
  public void addText(String field, String text) {
    DirectiveReader.options(text).forEach(option -> add(field, option));
  }

  public void add(String field, Option option) {
    String text = report.text(field, option.text());
    if (!option.values().stream().allMatch(DirectiveQuoting::canHold)
        || text.length() > LONGEST_LINE) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field,
          "a directive cannot hold " + Report.quote(option.value().orElse("")),
          "write it without quotes, # and line breaks, in under " + LONGEST_LINE + " characters");
      return;
    }
    boolean isNew = false;
    for (Option item : option.items()) {
      Asked earlier = byKey.putIfAbsent(item.key(), new Asked(item, field));
      isNew |= earlier == null;
      if (earlier != null && !earlier.option().equals(item)) {
        report.error(
            CoreCode.CONFLICT,
            field,
            "%s would overrule %s, which comes from %s"
                .formatted(item.text(), earlier.option().text(), earlier.field()),
            "keep one of the two");
      }
    }
    if (isNew) {
      directives.add(new Directive(option.name(), option.value(), text, field));
    }
  }

  /** The option with this {@link Option#key}, such as {@code -P} or {@code -l h_rt}. */
  public Optional<Option> find(String key) {
    return Optional.ofNullable(byKey.get(key)).map(Asked::option);
  }

  /** The field that asks for the option with this key. */
  public Optional<String> fieldOf(String key) {
    return Optional.ofNullable(byKey.get(key)).map(Asked::field);
  }

  public List<Directive> directives() {
    return List.copyOf(directives);
  }
}
