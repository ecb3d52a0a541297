package dev.jobwright.pbs.internal.directive;

import dev.jobwright.core.internal.importing.Setting;

/**
 * One setting that {@code qsub} reads from a script. A list such as {@code -l a=1,b=2} is several.
 *
 * @param letter the option, without its dash; empty for a word that is no option
 * @param key the resource of {@code -l} or the attribute of {@code -W}; else empty
 * @param value without quotes; empty for a flag
 * @param line counts from 1
 */
public record ParsedOption(String letter, String key, String value, int line) implements Setting {
  /** What two settings share if one overrules the other, such as {@code l walltime}. */
  @Override
  public String name() {
    return key.isEmpty() ? letter : letter + " " + key;
  }
}
