package dev.jobwright.sdk.internal.format.job;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.Code;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.sdk.internal.yaml.FileCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The cells of a CSV or TSV file.
 *
 * @param lines those that hold anything
 */
record Sheet(String name, char separator, List<Line> lines) {
  /** The cells of one record, and the line on which it begins. */
  record Line(int number, List<String> cells) {}

  private static final CsvFactory CSV =
      CsvFactory.builder().enable(CsvParser.Feature.TRIM_SPACES).build();

  /** Excel's way to state the separator. */
  private static final Pattern STATED_SEPARATOR = Pattern.compile("(?i)sep=(.)(?=\n)");

  private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"");

  static Sheet parse(String name, String saved) {
    String text = saved.replace("\r\n", "\n").replace('\r', '\n');
    Matcher stated = STATED_SEPARATOR.matcher(text);
    return stated.lookingAt()
        ? parse(name, text.substring(stated.end()), stated.group(1).charAt(0))
        : parse(name, text, separatorOfHeader(text));
  }

  /** An error at a line of this file. */
  RefusedException refusal(Code code, int line, String message, String remedy) {
    return Require.refusal(code, "", at(line) + message, remedy);
  }

  /** What a message about a line begins with. */
  String at(int line) {
    return name + ", line " + line + ": ";
  }

  /** Only the header is asked, since a value may hold any of them. In a tie the first wins. */
  private static char separatorOfHeader(String text) {
    String header =
        QUOTED
            .matcher(text.lines().filter(line -> !line.isBlank()).findFirst().orElse(""))
            .replaceAll("");
    if (header.contains("\t")) {
      return '\t';
    }
    return Stream.of(';', ',', '|')
        .filter(separator -> header.indexOf(separator) >= 0)
        .max(
            Comparator.comparingLong(
                separator -> header.chars().filter(c -> c == separator).count()))
        .orElse(',');
  }

  private static Sheet parse(String name, String text, char separator) {
    List<Line> lines = new ArrayList<>();
    Sheet sheet = new Sheet(name, separator, lines);
    List<String> written = text.lines().toList();
    int number = 1;
    try (CsvParser parser = CSV.createParser(text)) {
      parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
      while (parser.nextToken() == JsonToken.START_ARRAY) {
        List<String> cells = new ArrayList<>();
        while (parser.nextToken() == JsonToken.VALUE_STRING) {
          cells.add(parser.getText());
        }
        // With one column, only quotes tell an empty cell from an empty line.
        boolean hasOneColumn = !lines.isEmpty() && lines.get(0).cells().size() == 1;
        if (!cells.stream().allMatch(String::isBlank)
            || (hasOneColumn && written.get(number - 1).strip().startsWith("\""))) {
          lines.add(new Line(number, cells));
        }
        number +=
            1 + cells.stream().flatMapToInt(String::chars).filter(c -> c == '\n').map(c -> 1).sum();
      }
    } catch (JsonProcessingException e) {
      throw sheet.refusal(
          FileCode.SYNTAX,
          number,
          "a cell begins with a quote, and does not end with one",
          "put the whole cell in quotes, and double each quote inside it");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return sheet;
  }
}
