package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Writes a stage's build arguments, variables and labels. */
final class VariableSteps {
  /** Stands in %arguments for a default that it cannot hold. {@code build_arg} knows it too. */
  private static final String NOT_GIVEN = "(default)";

  private final BuildState state;
  private final Sections sections;
  private final Report report;
  private final Map<String, Variables.Value> exported = new LinkedHashMap<>();
  private final Map<String, String> fixedLabels = new LinkedHashMap<>();

  VariableSteps(BuildState state, Sections sections, Report report) {
    this.state = state;
    this.sections = sections;
    this.report = report;
  }

  /** Declares a build argument. Without a value, it keeps the one that it has. */
  void argument(String name, Optional<Word> value) {
    if (state.variables.isSet(name)) {
      return;
    }
    Variables.Value atDefault = state.variables.valueOf(value.orElse(Word.env(name)));
    boolean listed =
        value.isPresent()
            && atDefault.fixed()
            && !atDefault.text().equals(NOT_GIVEN)
            && DefinitionSyntax.fitsLine(atDefault.text());
    String earlier = sections.arguments.putIfAbsent(name, listed ? atDefault.text() : NOT_GIVEN);
    state.variables.declare(name, atDefault.text());
    if (earlier != null && value.isEmpty()) {
      return;
    }
    if (value.isPresent() && (!listed || earlier != null)) {
      export(name, value.get());
    }
    // A here-document takes any value of --build-arg, which Apptainer fills in without quoting.
    String skipped =
        earlier == null || earlier.equals(NOT_GIVEN) ? "" : " " + DefinitionSyntax.quote(earlier);
    sections.post.add(
        sections.post.function("build_arg")
            + (" " + Variables.inShell(name) + skipped)
            + (" <<'END'\n={{ " + name + " }}\nEND"));
  }

  void variable(String field, String name, Word value) {
    Variables.Value known = state.variables.valueOf(value);
    export(name, state.origin.equals(Header.SCRATCH) ? state.variables.resolved(value) : value);
    state.variables.set(name, known);
    if (Variables.isReserved(name)) {
      report.warning(
          CoreCode.IGNORED,
          field,
          "Apptainer does not let an image set " + name + ", so only the build's steps see it",
          "give the variable another name");
    } else {
      exported.put(name, known);
    }
  }

  void label(String field, String key, Word value) {
    Variables.Value known = state.variables.valueOf(value);
    if (known.fixed()) {
      fixedLabels.put(key, known.text());
    } else if (isPlainKey(key)) {
      fixedLabels.remove(key);
      sections.run(labelLine(Word.text(key + " ").append(value), "\"$SINGULARITY_LABELS\""));
    } else {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field,
          "a label that reads variables cannot have a blank in its key, or # at its start",
          "rename the label, or write its value out");
    }
  }

  /** Writes what the image keeps. */
  void finish() {
    List<String> frozen = new ArrayList<>();
    exported.forEach(
        (name, value) -> {
          if (value.fixed() && !state.origin.isApptainers() && !state.kept.contains(name)) {
            sections.environment.add(
                "export " + name + "=" + DefinitionSyntax.forOwnShell(value.text()));
          } else {
            frozen.add(name);
          }
        });
    if (!frozen.isEmpty()) {
      state.kept.addAll(frozen);
      frozen.add(0, sections.post.function("keep_variables"));
      sections.run(DefinitionSyntax.command(frozen));
    }
    fixedLabels.forEach(this::writeLabel);
  }

  /** Not in %labels, which leaves a label of the base as it is. */
  private void writeLabel(String key, String value) {
    Script script = state.hasShell ? sections.post : sections.setup;
    sections.needsPost |= state.hasShell;
    if (isPlainKey(key) && DefinitionSyntax.fitsLine(value)) {
      String file = state.hasShell ? "\"$SINGULARITY_LABELS\"" : Sections.ROOT + "/.build.labels";
      script.add(labelLine(Word.text(key + " " + value), file));
    } else {
      script.add(
          script.function("add_label")
              + " "
              + DefinitionSyntax.quote(json(key) + ": " + json(value)));
    }
  }

  private static String labelLine(Word line, String file) {
    return "printf '%s\\n' " + DefinitionSyntax.word(line) + " >>" + file;
  }

  private static boolean isPlainKey(String key) {
    return key.matches("(?U)[^#\\s]\\S*");
  }

  private static String json(String text) {
    StringBuilder out = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      out.append(
          c < ' ' || c == '"' || c == '\\' ? String.format(Locale.ROOT, "\\u%04x", (int) c) : c);
    }
    return out.append('"').toString();
  }

  private void export(String name, Word value) {
    if (Words.parts(value).stream()
        .anyMatch(
            part -> part.kind() == WordPart.Kind.ENV && part.value().equals("LD_LIBRARY_PATH"))) {
      sections.post.openWithFile("library-path");
    }
    sections.post.add("export " + Variables.inShell(name) + "=" + DefinitionSyntax.word(value));
  }
}
