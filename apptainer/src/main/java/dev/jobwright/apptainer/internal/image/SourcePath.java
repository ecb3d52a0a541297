package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A source of a copy, counted from the root of the build's folder or of a stage.
 *
 * @param glob whether its text is a pattern
 */
record SourcePath(Word path, boolean glob) {
  /** What %files passes unchanged through its own splitting and through a shell. */
  private static final Pattern PLAIN_START = Pattern.compile("[\\w./:=,+@-]*");

  private static final Pattern PATTERN_PIECE =
      Pattern.compile("(?s)\\\\.|\\[\\^?|[*?\\]-]|[^*?\\[\\]\\\\-]++|.");

  static SourcePath of(Word source, boolean glob) {
    Word path =
        source.asText().map(text -> Word.text(normalized(text).substring(1))).orElse(source);
    boolean wild = glob && source.toString().matches("(?s).*[*?\\[\\\\].*");
    return new SourcePath(path.toString().isEmpty() ? Word.text(".") : path, wild);
  }

  /** An absolute path without . and .., whatever system Java runs on. */
  static String normalized(String path) {
    Deque<String> names = new ArrayDeque<>();
    for (String name : path.split("/", -1)) {
      if (name.equals("..")) {
        names.pollLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name);
      }
    }
    return "/" + String.join("/", names);
  }

  /** The shell words that name or match it below a directory. */
  List<String> below(String directory) {
    Word full = Word.text(directory + "/").append(path);
    if (!glob) {
      return List.of(DefinitionSyntax.word(full));
    }
    StringBuilder pattern = new StringBuilder();
    for (WordPart part : Words.parts(full)) {
      pattern.append(
          part.kind() == WordPart.Kind.TEXT
              ? pattern(part.value())
              : DefinitionSyntax.word(Words.of(part)));
    }
    // A builder's * matches a leading dot, and a shell's does not.
    List<String> patterns = new ArrayList<>(List.of(pattern.toString()));
    for (int at = pattern.lastIndexOf("/*"); at >= 0; at = pattern.lastIndexOf("/*", at - 1)) {
      for (String known : List.copyOf(patterns)) {
        if (patterns.size() < 64) {
          patterns.add(known.substring(0, at + 1) + ".[!.]" + known.substring(at + 1));
        }
      }
    }
    return patterns;
  }

  /** Shell words that match at least this source in the build's folder, whatever its variables. */
  List<String> inFolder() {
    if (path.asText().isPresent()) {
      return below(".");
    }
    String start = Words.leadingText(path).replaceFirst(glob ? "(?s)[*?\\[\\\\].*" : "$", "");
    String name = start.replaceFirst("^(\\.?/)+", "");
    return name.isEmpty() || name.endsWith("/")
        ? List.of(DefinitionSyntax.quote("./" + name + "."))
        : List.of(DefinitionSyntax.quote("./" + name) + "*");
  }

  /** The source and destination of a line of %files that brings at least this from a stage. */
  List<String> fromStage(String directory) {
    String text = Words.leadingText(path).replaceFirst("^(\\.?/)+", "");
    Matcher plain = PLAIN_START.matcher(text);
    String start = "/" + (plain.lookingAt() ? plain.group() : "");
    String parent = start.substring(0, start.lastIndexOf('/') + 1);
    if (start.equals("/.") || start.equals(parent)) {
      // With a slash at its end, the contents of a directory are copied.
      return List.of(parent, directory + parent);
    }
    boolean whole = path.asText().isPresent() && plain.end() == text.length();
    return List.of(whole ? start : start + "*", directory + parent);
  }

  private static String pattern(String text) {
    return PATTERN_PIECE
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .map(
            piece -> {
              if (piece.matches("\\[\\^?|[*?\\]-]")) {
                return piece.replace('^', '!');
              }
              boolean escaped = piece.length() == 2 && piece.startsWith("\\");
              return DefinitionSyntax.quote(escaped ? piece.substring(1) : piece);
            })
        .collect(Collectors.joining());
  }
}
