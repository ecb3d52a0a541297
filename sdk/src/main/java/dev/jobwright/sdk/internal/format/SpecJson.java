package dev.jobwright.sdk.internal.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.jobwright.core.RefusedException;
import dev.jobwright.sdk.internal.yaml.FileCode;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import dev.jobwright.sdk.internal.yaml.TokenReader;
import dev.jobwright.sdk.internal.yaml.TokenWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A job, workflow, site or image as one line of ASCII JSON in the job file's form, for the records
 * of runs. It reads back equal at any size: rows are written out, and text that looks like a
 * reference is escaped. Extensions of the user's own are left out.
 */
public final class SpecJson {
  private static final String REMEDY = "restore the file, or submit the job anew";

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private SpecJson() {}

  /** The JSON of a {@code JobSpec}, {@code Workflow}, {@code Site} or {@code ImageSpec}. */
  public static String write(Object spec) {
    Kind kind =
        Stream.of(Kind.values())
            .filter(each -> each.format().type().isInstance(spec))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException("no spec: " + spec.getClass()));
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      new TokenWriter(out).write(kind.node(spec));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /**
   * Reads what {@link #write} gave.
   *
   * @param file its name in messages
   * @param type {@code Object.class} for whichever kind it is
   * @throws RefusedException if the text is damaged, or of another kind
   */
  public static <T> T read(String file, String json, Class<T> type) {
    Reading reading = Reading.of(file, Optional.empty(), name -> Optional.empty());
    try (JsonParser parser = FACTORY.createParser(json)) {
      parser.nextToken();
      Node root = new TokenReader(parser, reading).read();
      if (parser.nextToken() != null) {
        throw FileCode.SYNTAX.refusal(file, 0, "more text follows the JSON value", REMEDY);
      }
      return Document.read(reading, root, Kind.DEFAULT).valueAs(type);
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw FileCode.SYNTAX.refusal(
          file,
          at == null ? 0 : at.getLineNr(),
          "not valid JSON: " + e.getOriginalMessage(),
          REMEDY);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
