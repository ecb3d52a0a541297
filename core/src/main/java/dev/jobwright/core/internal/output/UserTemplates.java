package dev.jobwright.core.internal.output;

import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.Shell;
import java.util.List;
import java.util.Map;

/** The one implementation of {@link Templates}. */
public record UserTemplates(Map<Block, Layout> layouts) implements Templates {
  public static final UserTemplates NONE = new UserTemplates(Map.of());

  @Override
  public Templates with(Block block, String template) {
    String text = template.replace("\r\n", "\n");
    return new UserTemplates(
        Copies.plus(layouts, block, Layout.parse("templates." + Spelling.of(block.name()), text)));
  }

  /** The lines as one text, each ending in a line break. */
  public static String joined(List<String> lines) {
    int length = lines.size();
    for (String line : lines) {
      length += line.length();
    }
    StringBuilder text = new StringBuilder(length);
    for (String line : lines) {
      text.append(line).append('\n');
    }
    return text.toString();
  }

  /** The text of a block: its lines, passed through the user's template if there is one. */
  public static String block(
      Templates templates, Block block, List<String> lines, String jobName, String target) {
    String content = joined(lines);
    Layout layout = ((UserTemplates) templates).layouts.get(block);
    if (layout == null) {
      return content;
    }
    String text =
        layout.render(
            Map.of("content", content, "jobName", Shell.BASH.quote(jobName), "target", target));
    return text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
  }
}
