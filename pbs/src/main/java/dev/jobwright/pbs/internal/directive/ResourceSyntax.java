package dev.jobwright.pbs.internal.directive;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import java.util.Map;

/** The names of resources and attributes. */
public final class ResourceSyntax {
  private ResourceSyntax() {}

  /** The name, if PBS could have a resource of that name. */
  public static String name(String field, String name) {
    if (!name.matches("[A-Za-z][A-Za-z0-9_-]*")) {
      throw Require.invalid(
          field,
          Report.quote(name) + " is not a name that PBS takes",
          "begin with a letter, go on with letters, digits, _ and -, and give the value apart");
    }
    return name;
  }

  /** The map with one more entry, which is checked. */
  public static Map<String, String> plus(
      String field, Map<String, String> map, String name, String value) {
    return Copies.plus(map, name(field, name), Require.notBlank(field + "." + name, value));
  }
}
