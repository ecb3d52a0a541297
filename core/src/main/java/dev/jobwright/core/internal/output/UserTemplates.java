package dev.jobwright.core.internal.output;

import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.Shell;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The one implementation of {@link Templates}.
 *
 * @param values the text of {@code params.NAME}, by its NAME
 * @param lookup gives the others
 */
public record UserTemplates(
    Map<Block, Layout> blocks,
    Map<Output, Layout> outputs,
    Map<String, String> values,
    Function<String, Optional<String>> lookup)
    implements Templates {
  public static final UserTemplates NONE =
      new UserTemplates(Map.of(), Map.of(), Map.of(), name -> Optional.empty());

  /** Editors leave these, and they would spoil code that ends in a here-document. */
  private static final Pattern BLANKS_AFTER_VALUE =
      Pattern.compile("(?m)(\\$\\{[\\w.]++})[ \t]++$");

  public static UserTemplates of(Templates templates) {
    return (UserTemplates) templates;
  }

  /** The name of the file that holds a block or a whole template. */
  public static String fileName(Enum<?> template) {
    return Spelling.of(template.name()) + ".ftl";
  }

  /** The field of the diagnostics about a block or a whole template. */
  public static String field(Enum<?> template) {
    return "templates." + Spelling.of(template.name());
  }

  @Override
  public Templates with(Block block, String template) {
    return new UserTemplates(
        Copies.plus(blocks, block, Layout.ofBlock(field(block), template)),
        outputs,
        values,
        lookup);
  }

  public Templates withOutput(Output output, String template) {
    String trimmed = BLANKS_AFTER_VALUE.matcher(template).replaceAll("$1");
    return new UserTemplates(
        blocks,
        Copies.plus(outputs, output, Layout.ofOutput(field(output), trimmed)),
        values,
        lookup);
  }

  public Templates withValue(String name, String text) {
    return new UserTemplates(blocks, outputs, Copies.plus(values, name, text), lookup);
  }

  public Templates withLookup(Function<String, Optional<String>> other) {
    return new UserTemplates(blocks, outputs, values, Objects.requireNonNull(other, "lookup"));
  }

  public Optional<String> parameter(String name) {
    return Optional.ofNullable(values.get(name)).or(() -> lookup.apply(name));
  }

  /** The lines of a block, passed through the user's template if there is one. */
  public String block(Block block, String content, String jobName, String target) {
    Layout layout = blocks.get(block);
    if (layout == null) {
      return content;
    }
    String text =
        layout.render(
            Map.of("content", content, "jobName", Shell.BASH.quote(jobName), "target", target),
            new ShellQuoting(Shell.BASH));
    return text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
  }
}
