package dev.jobwright.core.internal.ranks;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Map;

/** Writes a task's own values into its words, where only an image's sh can read them. */
public final class Markers {
  private static final Layout FILL_RANKS =
      Layout.load(
          ResourceFiles.of(file -> Markers.class.getResourceAsStream(file)), "fill-ranks.ftl");

  private Markers() {}

  /**
   * The command behind a script that replaces each marker in its words.
   *
   * @param name the name of the function that prints the script
   * @param values for each marker, code that gives its value between double quotes
   * @param logs the paths that the redirections read as their arguments
   */
  public static Command filled(
      Command inner,
      String name,
      Map<String, String> values,
      List<Word> logs,
      List<String> redirections) {
    List<Map<String, Encoded>> ranks =
        values.entrySet().stream()
            .map(
                each ->
                    Map.of(
                        "marker",
                        new Encoded(each.getKey()),
                        "value",
                        new Encoded(each.getValue())))
            .toList();
    Map<String, Object> model =
        Map.of(
            "name",
            name,
            "ranks",
            ranks,
            "redirections",
            Encoded.each(redirections),
            "logs",
            logs.size());
    ShellFunction script = new ShellFunction(name, FILL_RANKS.code(model, Shell.POSIX));
    List<Word> shell =
        List.of(
            Word.text("sh"), Word.text("-c"), Words.shell("\"$(" + name + ")\""), Word.text("sh"));
    return inner
        .withEnvDelivered()
        .prefixed(Copies.plusAll(shell, logs))
        .plusHelpers(List.of(script));
  }
}
