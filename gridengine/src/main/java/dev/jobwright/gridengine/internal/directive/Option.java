package dev.jobwright.gridengine.internal.directive;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One option of qsub.
 *
 * @param name without its dash
 * @param values two for {@code -pe}, none for a flag
 * @param soft whether it follows {@code -soft} on its line, and so is only a wish
 */
public record Option(String name, List<String> values, boolean soft) {
  /** These take lists, and a repetition adds to the list. */
  private static final Set<String> LISTS =
      Set.of("l", "q", "masterq", "v", "ac", "dc", "hold_jid", "hold_jid_ad", "jsv");

  public static Option of(String name, String... values) {
    return new Option(name, List.of(values), false);
  }

  /** Its values as one text; empty for a flag. */
  public Optional<String> value() {
    return values.isEmpty() ? Optional.empty() : Optional.of(String.join(" ", values));
  }

  /** One option for each item, if it takes a list: {@code -l a=1,b=2} gives two. */
  public List<Option> items() {
    return LISTS.contains(name) && values.size() == 1
        ? Arrays.stream(values.get(0).split(",", -1))
            .filter(item -> !item.isEmpty())
            .map(item -> new Option(name, List.of(item), soft))
            .toList()
        : List.of(this);
  }

  /**
   * What it sets, if it is one of its {@link #items}. A later option with this key overrules it.
   */
  public String key() {
    String item = LISTS.contains(name) ? " " + value().orElse("").replaceFirst("=.*", "") : "";
    return (soft ? "-soft -" : "-") + (name.equals("cwd") ? "wd" : name) + item;
  }

  /** As it follows {@code #$}. It needs a line of its own, since Grid Engine 8.1 ends no quote. */
  public String text() {
    StringBuilder text = new StringBuilder(soft ? "-soft -" : "-").append(name);
    values.forEach(value -> text.append(' ').append(DirectiveQuoting.value(value)));
    return text.toString();
  }
}
