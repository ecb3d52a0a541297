package dev.jobwright.core.internal.spi;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.LineWrap;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Writes a {@link Command} as lines of shell code. */
final class CommandLines {
  private CommandLines() {}

  static List<String> of(Command command, Shell shell, List<String> redirections) {
    if (command.prefixes().isEmpty() && redirections.isEmpty()) {
      String line = shell.command(command.words());
      if (LineWrap.fits(line)) {
        return List.of(line);
      }
    }
    List<List<String>> layers = layers(command, shell);
    layers.add(redirections);
    StringJoiner whole = new StringJoiner(" ");
    layers.forEach(layer -> layer.forEach(line -> whole.add(line.stripLeading())));
    if (LineWrap.fits(whole.toString())) {
      return List.of(whole.toString());
    }
    List<String> lines = new ArrayList<>();
    for (List<String> layer : layers) {
      if (lines.size() == 1
          && !lines.get(0).contains(" ")
          && !layer.isEmpty()
          && LineWrap.fits(lines.get(0) + " " + layer.get(0))) {
        // A program with no options, such as a bare launcher, needs no line of its own.
        lines.set(0, lines.get(0) + " " + layer.get(0));
        lines.addAll(layer.subList(1, layer.size()));
      } else {
        lines.addAll(lines.isEmpty() ? layer : LineWrap.indented(layer));
      }
    }
    return LineWrap.continued(lines);
  }

  /** The lines of each layer, and then those of the program. */
  private static List<List<String>> layers(Command command, Shell shell) {
    List<List<String>> layers = new ArrayList<>();
    List<Word> words = command.words();
    int start = 0;
    for (Command.Prefix prefix : command.prefixes()) {
      int end = start + prefix.length();
      layers.add(prefix.lines().isEmpty() ? split(words, start, end, shell) : prefix.lines());
      start = end;
    }
    layers.add(split(words, start, words.size(), shell));
    return layers;
  }

  private static List<String> split(List<Word> words, int start, int end, Shell shell) {
    List<String> encoded = new ArrayList<>();
    for (int i = start; i < end; i++) {
      encoded.add(i == 0 ? shell.command(words.subList(0, 1)) : shell.word(words.get(i)));
    }
    return encoded.isEmpty() ? encoded : LineWrap.split(encoded);
  }
}
