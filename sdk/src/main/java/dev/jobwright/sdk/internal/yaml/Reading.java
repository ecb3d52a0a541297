package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Diagnostic.Severity;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.Code;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.Origin;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A position in the file that is being read, with the diagnostics of that file so far. */
public final class Reading {
  private static final int MOST_DIAGNOSTICS = 100;

  private record Source(
      String file,
      Optional<Path> location,
      Function<String, Optional<String>> values,
      Map<String, Integer> lines,
      List<Path> otherFiles,
      List<Diagnostic> found) {}

  /** A mapping that holds this place, somewhere under one of its keys. */
  private record Holder(Mapping<?, ?> mapping, String key, @Nullable Holder outer) {}

  private final Source source;
  private final String path;
  private final int line;
  private final boolean hoisted;
  private final @Nullable Holder holder;

  private Reading(Source source) {
    this(source, "", 0, /* hoisted= */ false, null);
  }

  private Reading(Source source, String path, int line, boolean hoisted, @Nullable Holder holder) {
    this.source = source;
    this.path = path;
    this.line = line;
    this.hoisted = hoisted;
    this.holder = holder;
  }

  /**
   * The start of a file, with the text for dotted names such as {@code params.size}.
   *
   * @param location empty for text that a program has given, which may read no other file
   */
  public static Reading of(
      String file, Optional<Path> location, Function<String, Optional<String>> values) {
    return new Reading(
        new Source(file, location, values, new HashMap<>(), new ArrayList<>(), new ArrayList<>()));
  }

  public String file() {
    return source.file();
  }

  /** The text of another file, whose relative path starts beside this one. */
  public String textOf(String other) {
    Path location =
        source
            .location()
            .orElseThrow(
                () ->
                    Require.refusal(
                        FileCode.UNREADABLE_FILE,
                        "",
                        "text that is parsed from a string reads no other file",
                        "read the job from its file, or write the values out"));
    try {
      Path file = location.resolveSibling(other);
      source.otherFiles().add(file);
      return TextFiles.read(file);
    } catch (InvalidPathException e) {
      throw Require.invalid("", Report.quote(other) + " is not a path", "check the name");
    } catch (RefusedException e) {
      // It will be reported at this place, so the other goes into the message.
      Diagnostic cause = e.errors().get(0);
      String line = cause.line().isPresent() ? ", line " + cause.line().getAsInt() : "";
      throw Require.refusal(
          FileCode.UNREADABLE_FILE,
          "",
          location.resolveSibling(other) + line + ": " + cause.message(),
          cause.remedy());
    }
  }

  /** The files that {@link #textOf} has been asked for, whether or not they could be read. */
  public List<Path> otherFiles() {
    return List.copyOf(source.otherFiles());
  }

  /** The start of the file that {@link #textOf} read last. What that reads is noted here too. */
  public Reading ofLastOtherFile() {
    List<Path> files = source.otherFiles();
    Path file = files.get(files.size() - 1);
    return new Reading(
        new Source(
            file.toString(),
            Optional.of(file),
            values(),
            new HashMap<>(),
            files,
            new ArrayList<>()));
  }

  /** The path of this place, such as {@code steps[0].env}. */
  public String path() {
    return path;
  }

  public Function<String, Optional<String>> values() {
    return source.values();
  }

  public Reading key(String key, int keyLine) {
    return child(path.isEmpty() ? key : path + "." + key, keyLine);
  }

  public Reading item(int index, int itemLine) {
    return hoisted
        ? new Reading(source, path, itemLine, /* hoisted= */ false, holder)
        : child(path + "[" + index + "]", itemLine);
  }

  /** The place of a list that is not written, since its only item's keys stand here. */
  Reading hoistedList() {
    return new Reading(source, path, line, /* hoisted= */ true, holder);
  }

  /** The same place, as the value of this mapping's key. */
  Reading under(Mapping<?, ?> mapping, String key) {
    return new Reading(source, path, line, hoisted, new Holder(mapping, key, holder));
  }

  /** The nearest key above this place beside which a key of this name may stand. */
  Optional<String> keyBeside(String name) {
    return Stream.iterate(holder, Objects::nonNull, Holder::outer)
        .filter(above -> above.mapping().codecOf(name).isPresent() && !above.key().equals(name))
        .map(Holder::key)
        .findFirst();
  }

  /** Reads or applies a value. If that is refused, the refusal is reported at this place. */
  public <T> Optional<T> attempt(Supplier<T> action) {
    try {
      return Optional.of(action.get());
    } catch (RefusedException e) {
      if (source.found().size() > MOST_DIAGNOSTICS) {
        throw e;
      }
      e.diagnostics().forEach(diagnostic -> add(Finding.from(diagnostic).about(path), line));
      return Optional.empty();
    }
  }

  public void error(Code code, String message, String remedy) {
    add(Finding.of(Severity.ERROR, code, path, message, remedy), line);
  }

  public void warning(Code code, String message, String remedy) {
    if (source.found().size() < MOST_DIAGNOSTICS / 2) {
      add(Finding.of(Severity.WARNING, code, path, message, remedy), line);
    }
  }

  void duplicate(String key, int at, int first) {
    add(
        Finding.of(
            Severity.ERROR,
            FileCode.DUPLICATE_KEY,
            "",
            Report.quote(key) + " is given again, after line " + first,
            "keep one of the two"),
        at);
  }

  /** All that was found, in the order of the file. */
  public List<Diagnostic> diagnostics() {
    return byLine(source.found());
  }

  /** The lines of all fields, and the warnings. */
  public Origin origin() {
    return origin("");
  }

  /**
   * The same for a value within the file, whose fields begin with this prefix, such as {@code
   * jobs[2].}.
   */
  public Origin origin(String prefix) {
    Map<String, Integer> lines = new HashMap<>();
    source
        .lines()
        .forEach(
            (field, at) -> {
              if (field.startsWith(prefix)) {
                lines.put(field.substring(prefix.length()), at);
              }
            });
    return new Origin(
        file(),
        Stream.concat(source.location().stream(), source.otherFiles().stream())
            .map(Path::toAbsolutePath)
            .toList(),
        lines,
        diagnostics().stream()
            .filter(found -> !found.isError() && found.field().startsWith(prefix))
            .toList());
  }

  public static List<Diagnostic> byLine(Collection<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .sorted(Comparator.comparingInt(found -> found.line().orElse(Integer.MAX_VALUE)))
        .toList();
  }

  private Reading child(String childPath, int childLine) {
    source.lines().put(childPath, childLine);
    return new Reading(source, childPath, childLine, /* hoisted= */ false, holder);
  }

  private void add(Finding finding, int at) {
    source.found().add(finding.at(file(), at > 0 ? OptionalInt.of(at) : OptionalInt.empty()));
    if (source.found().size() > MOST_DIAGNOSTICS) {
      RefusedException last =
          FileCode.TOO_LARGE.refusal(
              file(), 0, "there are too many mistakes to go on", "mend these first");
      throw new RefusedException(Copies.plusAll(diagnostics(), last.diagnostics()));
    }
  }
}
