package dev.jobwright.cli.internal.build;

import dev.jobwright.core.Word;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.Run;
import dev.jobwright.core.internal.image.PlainInstruction;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.stage.ImagePlan;
import dev.jobwright.core.internal.stage.Stage;
import dev.jobwright.core.internal.stage.StageStep;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Finds what a build lacks before it starts. An engine finds out only at the step that needs it.
 */
final class BuildChecks {
  /** Podman and Docker know these arguments without a declaration. */
  private static final Pattern PROXY = Pattern.compile("(?i)(https?|ftp|no|all)_proxy");

  private final BuildRequest request;
  private final BuildContext context;
  private final Report report;
  private final Set<String> declaredArguments = new TreeSet<>();
  private final Set<String> neededSecrets = new TreeSet<>();

  /** The variables of the current stage whose values are known. */
  private final Map<String, String> values = new HashMap<>();

  private BuildChecks(BuildRequest request, BuildContext context, Report report) {
    this.request = request;
    this.context = context;
    this.report = report;
  }

  static void check(ImagePlan plan, BuildRequest request, BuildContext context, Report report) {
    BuildChecks checks = new BuildChecks(request, context, report);
    for (Stage stage : plan.stages()) {
      checks.values.clear();
      plan.args().forEach(arg -> checks.declare(arg.name(), Optional.of(arg.value())));
      stage.groups().forEach(group -> group.forEach(checks::check));
    }
    checks.warnOfUnused();
  }

  private void check(StageStep step) {
    if (!(step instanceof StageStep.Plain plain)) {
      return;
    }
    if (plain.instruction() instanceof Copy copy && copy.from().isEmpty()) {
      for (Word source : copy.sources()) {
        valueOf(source)
            .filter(name -> !name.matches("(?s)(https?|git)://.*|git@.*"))
            .ifPresent(name -> context.check(step.field(), name, copy.glob(), report));
      }
    } else if (plain.instruction() instanceof Run run) {
      run.secrets().keySet().forEach(id -> requireSecret(step.field(), id));
    } else if (plain.instruction() instanceof PlainInstruction other) {
      if (other.kind() == PlainInstruction.Kind.ARG) {
        other.texts().forEach(name -> declare(name, Optional.ofNullable(values.get(name))));
        other.values().forEach((name, value) -> declare(name, valueOf(value)));
      } else if (other.kind() == PlainInstruction.Kind.ENV) {
        other.values().forEach((name, value) -> set(name, valueOf(value)));
      }
    }
  }

  private void declare(String name, Optional<String> byDefault) {
    declaredArguments.add(name);
    // The engine's own options may give any argument another value.
    boolean unknown = request.options().stream().anyMatch(word -> word.startsWith("--build-arg"));
    Optional<String> given = Optional.ofNullable(request.arguments().get(name));
    set(name, unknown ? Optional.empty() : given.or(() -> byDefault));
  }

  private void set(String name, Optional<String> value) {
    value.ifPresentOrElse(text -> values.put(name, text), () -> values.remove(name));
  }

  /** Empty if the word reads a variable that only the base may know. */
  private Optional<String> valueOf(Word word) {
    StringBuilder text = new StringBuilder();
    for (WordPart part : Words.parts(word)) {
      String value = part.kind() == WordPart.Kind.TEXT ? part.value() : values.get(part.value());
      if (value == null) {
        return Optional.empty();
      }
      text.append(value.isEmpty() && part.fallback() != null ? part.fallback() : value);
    }
    return Optional.of(text.toString());
  }

  private void requireSecret(String field, String id) {
    neededSecrets.add(id);
    Pattern ownOption = Pattern.compile("(.*[=,])?id=" + Pattern.quote(id) + "(,.*)?");
    if (!request.secrets().containsKey(id)
        && request.options().stream().noneMatch(ownOption.asMatchPredicate())) {
      report.error(
          CoreCode.MISSING_VALUE,
          field,
          "this step needs the secret " + id,
          "pass --secret " + id + "=FILE");
    }
  }

  private void warnOfUnused() {
    for (String name : request.arguments().keySet()) {
      if (!declaredArguments.contains(name) && !PROXY.matcher(name).matches()) {
        warnOfUnused(
            "--build-arg " + name, "the image declares no such argument", declaredArguments);
      }
    }
    for (String id : request.secrets().keySet()) {
      if (!neededSecrets.contains(id)) {
        warnOfUnused("--secret " + id, "no step mounts this secret", neededSecrets);
      }
    }
  }

  private void warnOfUnused(String option, String message, Set<String> known) {
    report.warning(
        CoreCode.IGNORED,
        option,
        message,
        known.isEmpty() ? "leave it out" : "use one of " + String.join(", ", known));
  }
}
