package dev.jobwright.core.internal.spi;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.check.KnownSchedulers;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import java.util.Locale;
import java.util.Optional;

/** Schedulers that are refused by name, since users would otherwise try a similar one. */
public final class RefusedSchedulers {
  private RefusedSchedulers() {}

  /** Why the scheduler of this name is refused, with the remedy; empty for any other name. */
  public static Optional<String> explain(String name) {
    String key = key(name);
    return KnownSchedulers.find(key + ".remedy")
        .map(remedy -> KnownSchedulers.fact(key) + "; " + remedy);
  }

  /** Throws a {@link RefusedException} about this field, if the name is refused. */
  public static void check(String field, String name) {
    String key = key(name);
    Optional<String> remedy = KnownSchedulers.find(key + ".remedy");
    if (remedy.isPresent()) {
      throw Require.refusal(CoreCode.UNSUPPORTED, field, KnownSchedulers.fact(key), remedy.get());
    }
  }

  private static String key(String name) {
    return "refused." + name.toLowerCase(Locale.ROOT);
  }
}
