package dev.jobwright.gridengine.internal.importing;

import dev.jobwright.core.internal.importing.Setting;
import dev.jobwright.gridengine.internal.directive.Option;
import org.jspecify.annotations.Nullable;

/** One option of a script, or one item of its list. A resource is named as in {@code l h_rt}. */
record ReadOption(Option option, int line) implements Setting {
  boolean isResource() {
    return option.name().equals("l") && !option.soft() && whole().contains("=");
  }

  @Override
  public String name() {
    if (isResource()) {
      return "l " + resource();
    }
    return option.soft() ? "soft " + option.name() : option.name();
  }

  String resource() {
    return whole().substring(0, whole().indexOf('='));
  }

  @Override
  public @Nullable String value() {
    return isResource() ? whole().substring(resource().length() + 1) : option.value().orElse(null);
  }

  private String whole() {
    return option.value().orElse("");
  }
}
