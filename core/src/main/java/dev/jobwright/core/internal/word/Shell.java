package dev.jobwright.core.internal.word;

import dev.jobwright.core.Word;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The encoder for shell words. It quotes only where needed. */
public enum Shell {
  /** For bash, in a script or at a prompt. A word never spans lines. */
  BASH,
  /** For any POSIX shell, such as a small image's. Line breaks stay as they are, inside quotes. */
  POSIX;

  private static final Set<String> RESERVED =
      Set.of(
          "case",
          "coproc",
          "do",
          "done",
          "elif",
          "else",
          "esac",
          "fi",
          "for",
          "function",
          "if",
          "in",
          "select",
          "then",
          "time",
          "until",
          "while");

  /** Text as one word. */
  public String quote(String text) {
    if (text.isEmpty()) {
      return "''";
    }
    if (isPlain(text)) {
      // ShellCheck takes a bare reserved word for a missing semicolon, wherever it stands.
      return text.length() <= 8 && RESERVED.contains(text) ? "'" + text + "'" : text;
    }
    if (text.charAt(0) == '~') {
      return "\\~" + (text.length() == 1 ? "" : quote(text.substring(1)));
    }
    if (this == BASH && needsEscapes(text)) {
      return withEscapes(text);
    }
    if (!containsAny(text, "'$`\\") || text.indexOf('!') >= 0) {
      return "'" + text.replace("'", "'\\''") + "'";
    }
    return '"' + inDoubleQuotes(text) + '"';
  }

  /** A word whose references to the job have been resolved: only text, variables and shell code. */
  public String word(Word word) {
    List<WordPart> parts = Words.parts(word);
    if (parts.isEmpty() || (parts.size() == 1 && parts.get(0).kind() == WordPart.Kind.TEXT)) {
      return quote(Words.leadingText(word));
    }
    StringBuilder out = new StringBuilder();
    boolean open = false;
    for (WordPart part : parts) {
      boolean inside =
          part.kind() == WordPart.Kind.ENV
              || (part.kind() == WordPart.Kind.TEXT && fitsDoubleQuotes(part.value()));
      if (inside != open) {
        out.append('"');
        open = inside;
      }
      switch (part.kind()) {
        case TEXT -> out.append(inside ? inDoubleQuotes(part.value()) : quote(part.value()));
        case ENV -> out.append("${").append(part.value()).append(ifUnset(part)).append('}');
        case SHELL -> out.append(part.value());
        default -> throw new IllegalArgumentException(word + " has not been resolved");
      }
    }
    return (open ? out.append('"') : out).toString();
  }

  /** Words with blanks between them. */
  public String words(List<Word> words) {
    StringBuilder line = new StringBuilder(128);
    for (int i = 0; i < words.size(); i++) {
      line.append(i == 0 ? "" : " ").append(word(words.get(i)));
    }
    return line.toString();
  }

  /** A program and its arguments. The program is never taken for an assignment. */
  public String command(List<Word> words) {
    String program = Words.leadingText(words.get(0));
    String line = words(words);
    return program.indexOf('=') >= 0 && line.startsWith(program)
        ? "'" + program + "'" + line.substring(program.length())
        : line;
  }

  /**
   * A path, with {@code ./} before a relative one. It then cannot look like an option, and {@code
   * cd} and {@code .} do not search for it.
   */
  public String path(Word path) {
    String start = Words.leadingText(path);
    boolean anchored = start.matches("(?s)\\.\\.?(/.*)?");
    return word(Words.isRelative(path) && !anchored ? Word.text("./").append(path) : path);
  }

  private String ifUnset(WordPart variable) {
    String fallback = variable.fallback();
    if (fallback == null) {
      return "?";
    }
    StringBuilder out = new StringBuilder(":-");
    fallback.chars().forEach(c -> out.append(inFallback((char) c)));
    return out.toString();
  }

  /**
   * One character of a variable's fallback. Nested quotes there confuse brace expansion, so printf
   * writes the characters that would need them.
   */
  private String inFallback(char c) {
    if (c == '\'' || c == '!') {
      return "$(printf \\\\" + Integer.toOctalString(c) + ")";
    }
    if (this == BASH && isInvisible(c)) {
      return withEscapes(String.valueOf(c));
    }
    return ("\"$`\\}".indexOf(c) >= 0 ? "\\" : "") + c;
  }

  /** An interactive bash expands {@code !} in double quotes. */
  private boolean fitsDoubleQuotes(String text) {
    return text.indexOf('!') < 0 && !text.startsWith("~") && (this == POSIX || !needsEscapes(text));
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      // In ASCII, + to : covers + , - . / : and the digits, and @ to Z covers @ and the capitals.
      boolean plain = (c >= 'a' && c <= 'z') || (c >= '+' && c <= ':') || (c >= '@' && c <= 'Z');
      if (!plain && c != '_' && c != '=' && c != '%') {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether the text has invisible characters, or a {@code !} together with a quote, dollar sign,
   * backtick or backslash.
   */
  private static boolean needsEscapes(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (isInvisible(text.charAt(i))) {
        return true;
      }
    }
    return text.indexOf('!') >= 0 && containsAny(text, "'$`\\");
  }

  /** Control characters, and the curly quotes that ShellCheck takes for typing mistakes. */
  private static boolean isInvisible(char c) {
    return c < ' ' || c == 0x7f || (c >= 0x2018 && c <= 0x201f) || c == 0x2033 || c == 0x2036;
  }

  private static String withEscapes(String text) {
    StringBuilder out = new StringBuilder("$'");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int named = "\n\r\t\\'".indexOf(c);
      if (named >= 0) {
        out.append('\\').append("nrt\\'".charAt(named));
      } else if (isInvisible(c) || c == '!') {
        for (byte b : String.valueOf(c).getBytes(StandardCharsets.UTF_8)) {
          out.append(String.format(Locale.ROOT, "\\%03o", b & 0xff));
        }
      } else {
        out.append(c);
      }
    }
    return out.append('\'').toString();
  }

  private static String inDoubleQuotes(String text) {
    return containsAny(text, "\"$`\\") ? text.replaceAll("[\"$`\\\\]", "\\\\$0") : text;
  }

  private static boolean containsAny(String text, String characters) {
    for (int i = 0; i < characters.length(); i++) {
      if (text.indexOf(characters.charAt(i)) >= 0) {
        return true;
      }
    }
    return false;
  }
}
