package dev.jobwright.core.internal.check;

import dev.jobwright.core.internal.output.ShellScanner;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A character that a word processor, a web page or an input method has put in place of a quote, a
 * dash, a blank or a letter. In prose these characters are right, so only those count that stand
 * where syntax would.
 */
public record Lookalike(char character) {
  private static final String OPENING_QUOTES = "“”„‘‚";
  private static final String QUOTES = OPENING_QUOTES + "’";
  private static final String DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212\uff0d";
  private static final String BLANKS = "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000";
  private static final String INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff";
  private static final String FULL_WIDTH_PUNCTUATION = "：，";
  private static final String FULL_WIDTH_LETTERS = "０-９Ａ-Ｚａ-ｚ";

  /** From a full-width form to its ASCII character. */
  private static final int FULL_WIDTH_OFFSET = '：' - ':';

  /** Each captures the character. They are compiled only for text that is not ASCII. */
  private static final class Patterns {
    static final String SPACE = "[" + BLANKS + INVISIBLE + "]";
    static final Pattern ANY =
        Pattern.compile(
            "(["
                + QUOTES
                + DASHES
                + BLANKS
                + INVISIBLE
                + FULL_WIDTH_PUNCTUATION
                + FULL_WIDTH_LETTERS
                + "])");
    static final Pattern DASH =
        Pattern.compile("^(?:-[-\\w]*+)?([" + DASHES + "])[-\\w" + DASHES + "]++(?:=|\\z)");
    static final List<Pattern> UNQUOTED =
        List.of(
            DASH,
            Pattern.compile(
                "^\\p{Graph}*+([%1$s])[\\p{Graph}%1$s]*+\\z".formatted(FULL_WIDTH_LETTERS)),
            Pattern.compile(
                "^(?:[-\\w.]++=)?([" + OPENING_QUOTES + "])\\p{ASCII}*+[" + QUOTES + "]?\\z"),
            Pattern.compile("^(?=[^ ]*+\\z)\\p{Graph}*+(" + SPACE + ")"),
            Pattern.compile("^\\p{ASCII}*+(" + SPACE + ")\\z"));
    static final Pattern SHELL_WORD = Pattern.compile("[^\\s;&|<>()]++");
  }

  /**
   * The one in a value or in a word of a command.
   *
   * @param quoted whether the word has real quotes, so that any others within them are meant
   */
  public static Optional<Lookalike> inWord(String word, boolean quoted) {
    return isAscii(word)
        ? Optional.empty()
        : first(quoted ? List.of(Patterns.DASH) : Patterns.UNQUOTED, word);
  }

  /** Those outside the quotes, comments and here-documents of shell code. */
  static List<Lookalike> inShellCode(String code) {
    if (isAscii(code)) {
      return List.of();
    }
    Stream<String> words =
        Patterns.SHELL_WORD.matcher(ShellScanner.syntaxOf(code)).results().map(MatchResult::group);
    return words.flatMap(word -> inWord(word, false).stream()).distinct().toList();
  }

  /** The first one anywhere, for text that is known to be wrong. */
  public static Optional<Lookalike> anywhereIn(String text) {
    return first(List.of(Patterns.ANY), text);
  }

  /** Such as {@code the no-break space (U+00A0)}. */
  public String name() {
    String name =
        isOneOf(BLANKS + INVISIBLE)
            ? Character.getName(character).toLowerCase(Locale.ROOT)
            : (isFullWidth() ? "full-width " : "typographic ")
                + (isOneOf(QUOTES) ? "quote " : isOneOf(DASHES) ? "dash " : "")
                + character;
    return String.format(Locale.ROOT, "the %s (U+%04X)", name, (int) character);
  }

  public String message() {
    return name() + " stays text";
  }

  /** What to do about it, where it is named as {@code subject}. */
  public String remedy(String subject) {
    if (isOneOf(INVISIBLE)) {
      return "remove " + subject;
    }
    return "replace " + subject + " with " + meant();
  }

  /** The remedy for a warning, which may be about a character that is meant. */
  public String remedy() {
    return remedy("it") + (isOneOf(DASHES) ? "" : "; if it is meant, put the text in real quotes");
  }

  private String meant() {
    if (isFullWidth()) {
      return (char) (character - FULL_WIDTH_OFFSET)
          + (isOneOf(FULL_WIDTH_PUNCTUATION) ? " and a blank" : ", typed in half width");
    }
    return isOneOf(QUOTES) ? "\" or '" : isOneOf(DASHES) ? "- or --" : "a blank";
  }

  private boolean isFullWidth() {
    return character >= '，' && character <= 'ｚ' && !isOneOf(DASHES);
  }

  private boolean isOneOf(String characters) {
    return characters.indexOf(character) >= 0;
  }

  private static Optional<Lookalike> first(List<Pattern> patterns, String text) {
    return patterns.stream()
        .map(pattern -> pattern.matcher(text))
        .filter(Matcher::find)
        .map(found -> new Lookalike(found.group(1).charAt(0)))
        .findFirst();
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7f) {
        return false;
      }
    }
    return true;
  }
}
