package dev.jobwright.sdk.internal.yaml;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes a {@link Node} tree to a Jackson generator. Text is always written as a string. */
public class TokenWriter {
  private static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d{0,17}");
  private static final Pattern DECIMAL = Pattern.compile("-?\\d+\\.\\d+");

  private final JsonGenerator out;

  public TokenWriter(JsonGenerator out) {
    this.out = out;
  }

  public final void write(Node node) throws IOException {
    if (node instanceof Node.Table table) {
      out.writeStartObject();
      for (Map.Entry<String, Node.Entry> entry : table.entries().entrySet()) {
        out.writeFieldName(entry.getKey());
        write(entry.getValue().value());
      }
      out.writeEndObject();
    } else if (node instanceof Node.Sequence list) {
      out.writeStartArray();
      for (Node item : list.items()) {
        write(item);
      }
      out.writeEndArray();
    } else if (node instanceof Node.Scalar scalar) {
      writeScalar(scalar);
    } else if (!writeLiteral(((Node.Converted) node).text())) {
      writeText(((Node.Converted) node).text());
    }
  }

  /** Writes a string so that it is read as one. */
  protected void writeText(String text) throws IOException {
    out.writeString(text);
  }

  private void writeScalar(Node.Scalar scalar) throws IOException {
    if (scalar.plain() && writeLiteral(scalar.text())) {
      return;
    }
    if (scalar.longForm().isPresent()) {
      write(scalar.longForm().get());
    } else {
      writeText(scalar.text());
    }
  }

  /** Writes a null, flag or number, unless it would come back in another spelling or as text. */
  private boolean writeLiteral(String text) throws IOException {
    if (text.equals("null")) {
      out.writeNull();
    } else if (text.equals("true") || text.equals("false")) {
      out.writeBoolean(text.equals("true"));
    } else if (out.isEnabled(JsonWriteFeature.WRITE_NUMBERS_AS_STRINGS.mappedFeature())) {
      return false;
    } else if (WHOLE.matcher(text).matches()) {
      writeWhole(Long.parseLong(text));
    } else if (DECIMAL.matcher(text).matches() && Double.valueOf(text).toString().equals(text)) {
      out.writeNumber(Double.parseDouble(text));
    } else {
      return false;
    }
    return true;
  }

  /** In a tree an int and a long are not equal, and a parser gives an int where it can. */
  protected final void writeWhole(long number) throws IOException {
    if (number == (int) number) {
      out.writeNumber((int) number);
    } else {
      out.writeNumber(number);
    }
  }
}
