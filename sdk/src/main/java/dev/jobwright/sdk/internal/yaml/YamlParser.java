package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.Report;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Builds a {@link Node} tree from the parser's events, within limits that hold for aliases too. */
public final class YamlParser {
  private static final int DEEPEST = 32;
  private static final int MOST_KEYS = 2_000;
  private static final int MOST_VALUES = 200_000;
  private static final long MOST_CHARACTERS = 4L * TextFiles.LARGEST;

  /** The node of an anchor, and the size that each alias of it adds to the limits. */
  private record Anchored(Node node, int values, long characters) {}

  private final Reading reading;
  private final Iterator<Event> events;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private int values;
  private long characters;

  private YamlParser(Reading reading, String text) {
    this.reading = reading;
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(2 * TextFiles.LARGEST)
            .setBufferSize(text.length() + 2)
            .build();
    this.events = new ParserImpl(settings, new StreamReader(settings, text));
  }

  /**
   * The file's one document. Reports repeated keys, and throws for bad syntax or too large a file.
   */
  public static Node parse(String given, Reading reading) {
    TextFiles.checkSize(reading.file(), given.length());
    String text = given.replace("\r\n", "\n").replace('\r', '\n');
    try {
      return new YamlParser(reading, text).document();
    } catch (MarkedYamlEngineException e) {
      throw SyntaxErrors.explain(e, reading.file(), text);
    } catch (ReaderException e) {
      int at = text.indexOf(e.getCodePoint());
      throw FileCode.SYNTAX.refusal(
          reading.file(),
          (int) text.chars().limit(Math.max(0, at)).filter(c -> c == '\n').count() + 1,
          "the character "
              + Report.quote(Character.toString(e.getCodePoint()))
              + " cannot stand in YAML",
          "remove it, or write it as an escape in double quotes");
    } catch (YamlEngineException | NumberFormatException e) {
      throw FileCode.SYNTAX.refusal(
          reading.file(), 0, "not valid YAML: " + e.getMessage(), SyntaxErrors.GENERAL_REMEDY);
    }
  }

  private Node document() {
    Node document = null;
    while (events.hasNext()) {
      Event event = events.next();
      if (event instanceof NodeEvent) {
        Node node = node(event, 0);
        if (node.isNull()) {
          continue;
        }
        if (document != null) {
          throw FileCode.SYNTAX.refusal(
              reading.file(),
              node.line(),
              "a second document begins here",
              "keep one in each file");
        }
        document = node;
      }
    }
    return document == null ? new Node.Table(Map.of(), 1) : document;
  }

  private Node node(Event event, int depth) {
    int line = line(event.getStartMark());
    if (event instanceof AliasEvent alias) {
      Anchored anchored = anchors.get(alias.getAlias().getValue());
      if (anchored == null) {
        throw FileCode.SYNTAX.refusal(
            reading.file(),
            line,
            "no anchor " + Report.quote(alias.getAlias().getValue()) + " ends before this alias",
            "define it earlier, or quote a value that begins with *");
      }
      count(anchored.values(), anchored.characters(), line);
      return anchored.node();
    }
    if (depth > DEEPEST) {
      throw tooLarge(line, "values are nested more than " + DEEPEST + " deep");
    }
    int valuesBefore = values;
    long charactersBefore = characters;
    Node node;
    if (event instanceof ScalarEvent scalar) {
      refuseTag(scalar.getTag(), line);
      count(1, scalar.getValue().length(), line);
      node =
          new Node.Scalar(scalar.getValue(), scalar.isPlain() && scalar.getTag().isEmpty(), line);
    } else {
      refuseTag(((CollectionStartEvent) event).getTag(), line);
      count(1, 0, line);
      node =
          event.getEventId() == Event.ID.SequenceStart ? sequence(line, depth) : table(line, depth);
    }
    Anchored anchored = new Anchored(node, values - valuesBefore, characters - charactersBefore);
    ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), anchored));
    return node;
  }

  private Node sequence(int line, int depth) {
    List<Node> items = new ArrayList<>();
    for (Event next = events.next();
        next.getEventId() != Event.ID.SequenceEnd;
        next = events.next()) {
      items.add(node(next, depth + 1));
    }
    return new Node.Sequence(items, line);
  }

  private Node table(int line, int depth) {
    Map<String, Node.Entry> entries = new LinkedHashMap<>();
    Map<String, Integer> written = new HashMap<>();
    for (Event next = events.next();
        next.getEventId() != Event.ID.MappingEnd;
        next = events.next()) {
      int keyLine = line(next.getStartMark());
      if (!(node(next, depth + 1) instanceof Node.Scalar key)) {
        throw FileCode.SYNTAX.refusal(
            reading.file(),
            keyLine,
            "a list or mapping stands where a key should",
            "quote a value that begins with { or [");
      }
      Node value = node(events.next(), depth + 1);
      Integer first = written.putIfAbsent(key.text(), keyLine);
      if (first != null) {
        reading.duplicate(key.text(), keyLine, first);
      } else if (key.plain() && key.text().equals("<<")) {
        merge(value, entries, keyLine);
      } else {
        entries.put(key.text(), new Node.Entry(value, keyLine));
      }
      if (entries.size() > MOST_KEYS) {
        throw tooLarge(keyLine, "a mapping has more than " + MOST_KEYS + " keys");
      }
    }
    return new Node.Table(entries, line);
  }

  private void merge(Node source, Map<String, Node.Entry> entries, int line) {
    for (Node item : source instanceof Node.Sequence list ? list.items() : List.of(source)) {
      if (!(item instanceof Node.Table table)) {
        throw FileCode.SYNTAX.refusal(
            reading.file(),
            line,
            "<< is given " + item.description(),
            "give it a mapping, or an alias of one");
      }
      table.entries().forEach(entries::putIfAbsent);
    }
  }

  /** YAML would drop the first word of an unquoted {@code ! test -f x}. */
  private void refuseTag(Optional<String> tag, int line) {
    if (tag.isPresent() && !tag.get().matches("tag:yaml.org,2002:(str|int|float|bool|seq|map)")) {
      throw FileCode.SYNTAX.refusal(
          reading.file(),
          line,
          "the tag " + Report.quote(tag.get()) + " has no meaning here",
          "quote a value that begins with !");
    }
  }

  private void count(int moreValues, long moreCharacters, int line) {
    values += moreValues;
    characters += moreCharacters;
    if (values > MOST_VALUES || characters > MOST_CHARACTERS) {
      throw tooLarge(
          line,
          "the file holds more than "
              + MOST_VALUES
              + " values or "
              + (MOST_CHARACTERS >> 20)
              + " MiB of text, counting each use of an alias");
    }
  }

  private RefusedException tooLarge(int line, String message) {
    return FileCode.TOO_LARGE.refusal(
        reading.file(), line, message, "simplify the file, or build the job in Java");
  }

  static int line(Optional<Mark> mark) {
    return mark.map(at -> at.getLine() + 1).orElse(0);
  }
}
