package dev.jobwright.sdk.internal.yaml;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.StreamDataWriter;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.emitter.Emitter;
import org.snakeyaml.engine.v2.events.DocumentEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ImplicitTuple;
import org.snakeyaml.engine.v2.events.MappingEndEvent;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceEndEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.events.StreamEndEvent;
import org.snakeyaml.engine.v2.events.StreamStartEvent;

/** Writes a {@link Node} tree as a person would: short lists on one line, scripts as blocks. */
public final class YamlWriter {
  /** Text that this reader, or another, would not take for text without quotes. */
  private static final Pattern NOT_TEXT =
      Pattern.compile("(?i)|<<|~|null|true|false|yes|no|on|off|[-+.0-9][-+._:0-9eox]*");

  private static final DumpSettings SETTINGS =
      DumpSettings.builder()
          .setSplitLines(false)
          .setIndicatorIndent(2)
          .setIndentWithIndicator(true)
          .build();

  private static final class Text extends StringWriter implements StreamDataWriter {}

  private static final Pattern BLANK_AT_LINE_END = Pattern.compile(" (?=\n|\\z)");

  private final List<Event> events = new ArrayList<>();

  /**
   * A block may hold tabs and lines that end in a blank, but the emitter would escape all of such a
   * text onto one line. So these marks hide both from it.
   */
  private final String tab = UUID.randomUUID().toString();

  private final String lineEnd = UUID.randomUUID().toString();

  private YamlWriter() {}

  public static String write(Node document) {
    YamlWriter writer = new YamlWriter();
    writer.events.add(new StreamStartEvent());
    writer.events.add(new DocumentStartEvent(false, Optional.empty(), Map.of()));
    writer.add(document);
    writer.events.add(new DocumentEndEvent(false));
    writer.events.add(new StreamEndEvent());
    Text text = new Text();
    writer.events.forEach(new Emitter(SETTINGS, text)::emit);
    return text.toString().replace(writer.lineEnd, "").replace(writer.tab, "\t");
  }

  private void add(Node node) {
    if (node instanceof Node.Scalar scalar) {
      ScalarStyle style = style(scalar);
      String text =
          style == ScalarStyle.LITERAL
              ? BLANK_AT_LINE_END
                  .matcher(scalar.text())
                  .replaceAll(" " + lineEnd)
                  .replace("\t", tab)
              : scalar.text();
      events.add(
          new ScalarEvent(
              Optional.empty(), Optional.empty(), new ImplicitTuple(true, true), text, style));
    } else if (node instanceof Node.Sequence list) {
      boolean flat =
          list.items().stream()
              .allMatch(
                  item -> item instanceof Node.Scalar word && style(word) != ScalarStyle.LITERAL);
      events.add(
          new SequenceStartEvent(
              Optional.empty(), Optional.empty(), true, flat ? FlowStyle.FLOW : FlowStyle.BLOCK));
      list.items().forEach(this::add);
      events.add(new SequenceEndEvent());
    } else if (node instanceof Node.Table table) {
      events.add(new MappingStartEvent(Optional.empty(), Optional.empty(), true, FlowStyle.BLOCK));
      table
          .entries()
          .forEach(
              (key, entry) -> {
                add(Node.Scalar.of(key));
                add(entry.value());
              });
      events.add(new MappingEndEvent());
    }
  }

  private static ScalarStyle style(Node.Scalar scalar) {
    String text = scalar.text();
    if (scalar.plain()) {
      return ScalarStyle.PLAIN;
    }
    boolean special =
        text.chars()
            .anyMatch(
                c ->
                    (c < ' ' && c != '\n' && c != '\t')
                        || c == 0x85
                        || c == 0x2028
                        || c == 0x2029
                        || c == 0xfeff);
    if (special || text.isBlank() || NOT_TEXT.matcher(text).matches()) {
      return ScalarStyle.DOUBLE_QUOTED;
    }
    return text.contains("\n") ? ScalarStyle.LITERAL : ScalarStyle.PLAIN;
  }
}
