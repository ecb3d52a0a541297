package dev.jobwright.slurm.internal.option;

import dev.jobwright.core.internal.report.Report;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The options of one component or one step, as they are gathered. */
public final class OptionList {
  private final List<RenderedOption> options = new ArrayList<>(16);
  private final String prefix;
  private final Report report;

  /**
   * The prefix starts the field paths of the job, component or step; it is empty or ends in a dot.
   */
  public OptionList(String prefix, Report report) {
    this.prefix = prefix;
    this.report = report;
  }

  public Report report() {
    return report;
  }

  public String field(String name) {
    return prefix.isEmpty() ? name : prefix + name;
  }

  public void add(String name, @Nullable String value, String field) {
    String path = field(field);
    options.add(new RenderedOption(name, value == null ? null : report.text(path, value), path));
  }

  public void add(String name, OptionalInt value, String field) {
    if (value.isPresent()) {
      add(name, Integer.toString(value.getAsInt()), field);
    }
  }

  public void addIfPresent(String name, Optional<?> value, String field) {
    if (value.isPresent()) {
      add(name, value.get().toString(), field);
    }
  }

  /** Adds one option for all values, since Slurm keeps only the last of a repeated option. */
  public void addJoined(String name, List<?> values, String field) {
    if (values.size() == 1) {
      add(name, values.get(0).toString(), field);
    } else if (!values.isEmpty()) {
      StringJoiner joined = new StringJoiner(",");
      values.forEach(value -> joined.add(value.toString()));
      add(name, joined.toString(), field);
    }
  }

  /** The option that takes effect under this name. */
  public Optional<RenderedOption> find(String name) {
    for (int i = options.size() - 1; i >= 0; i--) {
      if (options.get(i).name().equals(name)) {
        return Optional.of(options.get(i));
      }
    }
    return Optional.empty();
  }

  public Optional<String> value(String name) {
    return find(name).map(RenderedOption::value);
  }

  public List<RenderedOption> all() {
    return Collections.unmodifiableList(options);
  }
}
