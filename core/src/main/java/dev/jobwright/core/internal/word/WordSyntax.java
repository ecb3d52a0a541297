package dev.jobwright.core.internal.word;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The written form of words, in job files and in {@link Word#parse}. */
public final class WordSyntax {
  private WordSyntax() {}

  /**
   * Parses a word, with its references.
   *
   * @param values text for dotted names that the caller defines, such as {@code params.size}
   */
  public static Word parse(String template, Function<String, Optional<String>> values) {
    List<WordPart> parts = new ArrayList<>();
    int at = 0;
    for (int open = template.indexOf("${"); open >= 0; open = template.indexOf("${", at)) {
      if (open > at && template.charAt(open - 1) == '$') {
        parts.add(WordPart.text(template.substring(at, open) + "{"));
        at = open + 2;
      } else {
        parts.add(WordPart.text(template.substring(at, open)));
        int close = closingBrace(template, open);
        parts.addAll(Words.parts(reference(template.substring(open + 2, close), values)));
        at = close + 1;
      }
    }
    parts.add(WordPart.text(template.substring(at)));
    return new CompositeWord(parts);
  }

  /** Writes text so that {@link #parse} reads it as text. */
  public static String escape(String text) {
    return text.replace("${", "$${");
  }

  static String format(Word word) {
    StringBuilder out = new StringBuilder();
    for (WordPart part : Words.parts(word)) {
      if (part.kind() == WordPart.Kind.TEXT) {
        out.append(escape(part.value()));
        continue;
      }
      if (!out.isEmpty() && out.charAt(out.length() - 1) == '$') {
        out.insert(out.length() - trailingDollars(out), "${:-").append('}');
      }
      out.append("${").append(part.kind() == WordPart.Kind.ROW ? "row." : "").append(part.value());
      if (part.fallback() != null) {
        out.append(":-").append(part.fallback().replaceAll("[\\\\{}]", "\\\\$0"));
      }
      out.append('}');
    }
    return out.toString();
  }

  private static int trailingDollars(CharSequence text) {
    int count = 0;
    while (count < text.length() && text.charAt(text.length() - 1 - count) == '$') {
      count++;
    }
    return count;
  }

  private static int closingBrace(String template, int open) {
    for (int i = open + 2; i < template.length(); i++) {
      if (template.charAt(i) == '\\') {
        i++;
      } else if (template.startsWith("${", i)) {
        throw refuse(
            "one reference stands inside another in " + Report.quote(template),
            "a fallback is plain text; compute the value in a \"shell\" set-up step");
      } else if (template.charAt(i) == '}') {
        return i;
      }
    }
    throw refuse(
        "${ is not closed in " + Report.quote(template), "add the }, or write $${ for the text ${");
  }

  private static Word reference(String inside, Function<String, Optional<String>> values) {
    int split = inside.indexOf(":-");
    String name = split < 0 ? inside : inside.substring(0, split);
    String fallback =
        split < 0 ? null : inside.substring(split + 2).replaceAll("\\\\([\\\\{}])", "$1");
    if (Require.isVariableName(name)) {
      return fallback == null ? Word.env(name) : Word.env(name, fallback);
    }
    // With no name, the fallback always applies. ${:-$} writes a dollar sign before a reference.
    String value = name.isEmpty() ? fallback : values.apply(name).orElse(null);
    if (value != null) {
      return Word.text(value);
    }
    if (name.startsWith("params.")) {
      if (fallback != null) {
        return Word.text(fallback);
      }
      throw Require.refusal(
          CoreCode.MISSING_VALUE,
          "",
          "${" + name + "} has no value",
          "pass it with --set "
              + name.substring("params.".length())
              + "=text, or give a default: ${"
              + name
              + ":-text}");
    }
    if (name.startsWith("row.")) {
      return column(inside.substring("row.".length()));
    }
    if (fallback == null) {
      for (WordPart.Kind kind : WordPart.Kind.values()) {
        if (!name.isEmpty() && kind.reference.equals(name)) {
          return Words.of(WordPart.of(kind));
        }
      }
    }
    throw refuse(Report.quote("${" + inside + "}") + " is not a known reference", remedyFor(name));
  }

  /** Signs after a whole name are a shell's, as in {@code ${row.id^^}}, and must not be dropped. */
  private static Word column(String heading) {
    String column = Require.isVariableName(heading) ? heading : ColumnNames.of(heading);
    boolean hasOperator =
        heading.contains(":-")
            || (heading.startsWith(column)
                && heading.substring(column.length()).matches("(?s)\\S.*"));
    if (column.isEmpty() || hasOperator) {
      String plain = ColumnNames.of(heading.split(":-", 2)[0]);
      throw refuse(
          Report.quote("${row." + heading + "}") + " is not a known reference",
          "write ${row."
              + (plain.isEmpty() ? "NAME" : plain)
              + "}; a cell takes no default, and no shell's operator");
    }
    return Word.row(column);
  }

  private static String remedyFor(String unknown) {
    List<String> known =
        Arrays.stream(WordPart.Kind.values())
            .map(kind -> kind.reference)
            .filter(name -> !name.isEmpty())
            .toList();
    return Spelling.nearest(unknown, known)
            .map(near -> "did you mean ${" + near + "}? If not, ")
            .orElse("")
        + "use ${NAME}, ${NAME:-text}, ${row.NAME}, ${params.NAME}, ${"
        + String.join("}, ${", known)
        + "}; write $${ for the text ${";
  }

  private static RefusedException refuse(String message, String remedy) {
    return Require.refusal(CoreCode.UNKNOWN_REFERENCE, "", message, remedy);
  }
}
