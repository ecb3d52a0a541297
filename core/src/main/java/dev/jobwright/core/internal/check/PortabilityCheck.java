package dev.jobwright.core.internal.check;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Extensible;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.ImportCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reports what a job that was written for one scheduler loses on another target. */
public final class PortabilityCheck {
  private static final int MOST_NAMED = 12;
  private static final String NO_SCHEDULER = "a shell";
  private static final Pattern SHELL = Pattern.compile("(?:.*/)?(?:ba|da|a|k|z|t?c)?sh");
  private static final Pattern CODE_OPTION = Pattern.compile("-[a-z]*c[a-z]*");

  /** What code must not use on some target, and what to say if it does. */
  private record Foreign(
      String scheduler, List<Pattern> variables, List<Pattern> commands, String remedy) {}

  private final Portability target;
  private final String title;
  private final List<Portability> others;
  private final List<Foreign> foreign = new ArrayList<>();

  /** For one target, among all schedulers that are present. Thread-safe, and meant to be kept. */
  public PortabilityCheck(Portability target, List<Portability> all) {
    this.target = target;
    this.title = target.vocabulary().map(Vocabulary::title).orElse(NO_SCHEDULER);
    this.others =
        all.stream().filter(other -> !other.vocabulary().equals(target.vocabulary())).toList();
    Set<Vocabulary> vocabularies = new LinkedHashSet<>(KnownSchedulers.vocabularies());
    others.forEach(other -> other.vocabulary().ifPresent(vocabularies::add));
    if (target.vocabulary().isEmpty()) {
      // A shell may well find a scheduler's commands, but only its jobs have its variables.
      foreign.add(
          new Foreign(
              "a scheduler",
              vocabularies.stream().map(Vocabulary::variablePattern).toList(),
              List.of(),
              "move the work into steps, and pass ${job.id} or ${array.index} through env"));
      return;
    }
    vocabularies.remove(target.vocabulary().get());
    for (Vocabulary other : vocabularies) {
      foreign.add(
          new Foreign(
              other.title(),
              List.of(other.variablePattern()),
              List.of(other.commandPattern()),
              other.remedy()));
    }
  }

  /** Reports other schedulers' extensions, settings, variables and commands. */
  public void check(JobSpec job, Report report) {
    noteExtensions("", job, report);
    warnOfSettings(job, report);
    BiConsumer<String, String> scan =
        (field, code) -> foreign.forEach(other -> scan(field, code, other, report));
    job.script().ifPresent(script -> scan.accept("script.body", script.body()));
    scanVariables("env", job.env().values(), scan);
    for (Setup setup : job.setup()) {
      SetupAction action = SetupAction.from(setup);
      if (action.kind() == SetupAction.Kind.SHELL) {
        scan.accept("setup", Words.leadingText(action.words().get(0)));
      }
    }
    for (int i = 0; i < job.steps().size(); i++) {
      Step step = job.steps().get(i);
      if (step.shellCode().isPresent()) {
        scan.accept(Jobs.stepField(i) + "shell", step.shellCode().get());
      }
      scanVariables(Jobs.stepField(i) + "command", step.command(), scan);
      for (String code : codeForShell(step.command())) {
        scan.accept(Jobs.stepField(i) + "command", code);
      }
      scanVariables(Jobs.stepField(i) + "env", step.env().values(), scan);
      noteExtensions(Jobs.stepField(i), step, report);
    }
  }

  /** A warning for each of these settings. */
  public static List<Diagnostic> lost(List<String> fields, String target) {
    return fields.stream()
        .map(
            field ->
                lost(
                    field,
                    "this setting does not carry over to " + target,
                    "if the job needs it, say it in "
                        + target
                        + "'s own terms, or with a key that both know"))
        .toList();
  }

  public static Diagnostic lost(String field, String message, String remedy) {
    return Finding.of(
        Diagnostic.Severity.WARNING, ImportCode.NOT_CARRIED_OVER, field, message, remedy);
  }

  /** A job that also has settings for the target is taken to be written for both. */
  private void warnOfSettings(JobSpec job, Report report) {
    if (target.vocabulary().isEmpty()
        || job.extensions().isEmpty()
        || hasSettingsFor(target, job)) {
      return;
    }
    for (Portability other : others) {
      if (hasSettingsFor(other, job)) {
        report.addAll(other.settingsLostOn(title, job));
      }
    }
  }

  private static boolean hasSettingsFor(Portability scheduler, JobSpec job) {
    return job.extensions().stream().anyMatch(extension -> reads(scheduler, extension));
  }

  private static boolean reads(Portability scheduler, Object extension) {
    return scheduler.extensions().stream().anyMatch(type -> type.isInstance(extension));
  }

  private void noteExtensions(String prefix, Extensible<?> owner, Report report) {
    for (Object extension : owner.extensions()) {
      Class<?> type = extension.getClass();
      // A back end may mark a job for itself.
      if (!reads(target, extension)
          && !type.getName().matches("dev\\.jobwright\\.\\w+\\.internal\\..*")) {
        String module = type.getPackageName().substring(type.getPackageName().lastIndexOf('.') + 1);
        report.note(
            CoreCode.IGNORED,
            prefix + module,
            (type.getName().startsWith("dev.jobwright.")
                    ? "the key " + module
                    : type.getSimpleName().replace("AutoValue_", ""))
                + " means nothing to "
                + title
                + " and is passed over",
            "remove it, unless the job is also meant for another target");
      }
    }
  }

  /**
   * The code, if any, that follows a shell and its {@code -c}, also behind a program such as env.
   */
  private static List<String> codeForShell(List<Word> command) {
    if (command.size() < 3) {
      return List.of();
    }
    return command.stream()
        .map(PortabilityCheck::textOf)
        .dropWhile(word -> !SHELL.matcher(word).matches())
        .dropWhile(word -> !CODE_OPTION.matcher(word).matches())
        .skip(1)
        .dropWhile(word -> word.startsWith("-"))
        .limit(1)
        .toList();
  }

  private static String textOf(Word word) {
    return Words.parts(word).stream()
        .map(part -> part.kind() == WordPart.Kind.TEXT ? part.value() : " ")
        .collect(Collectors.joining());
  }

  private static void scanVariables(
      String field, Collection<Word> words, BiConsumer<String, String> scan) {
    for (Word word : words) {
      for (WordPart part : Words.parts(word)) {
        if (part.kind() == WordPart.Kind.ENV && part.fallback() == null) {
          scan.accept(field, "$" + part.value());
        }
      }
    }
  }

  /** Shell is not parsed: this looks for names outside comment lines. */
  private void scan(String field, String code, Foreign other, Report report) {
    Set<String> used = new LinkedHashSet<>();
    code.lines()
        .filter(line -> !line.isEmpty() && !line.stripLeading().startsWith("#"))
        .takeWhile(line -> used.size() < MOST_NAMED)
        .forEach(
            line -> {
              other
                  .variables()
                  .forEach(
                      names ->
                          names
                              .matcher(line)
                              .results()
                              .forEach(use -> used.add("$" + use.group())));
              other
                  .commands()
                  .forEach(
                      names -> names.matcher(line).results().forEach(use -> used.add(use.group())));
            });
    if (!used.isEmpty()) {
      report.warning(
          ImportCode.NOT_CARRIED_OVER,
          field,
          "this uses "
              + used.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
              + ", which "
              + other.scheduler()
              + " provides and "
              + title
              + " does not",
          other.remedy());
    }
  }
}
