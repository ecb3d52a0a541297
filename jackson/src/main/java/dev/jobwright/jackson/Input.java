package dev.jobwright.jackson;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.sdk.internal.yaml.FileCode;
import dev.jobwright.sdk.internal.yaml.Reading;
import dev.jobwright.sdk.internal.yaml.TokenReader;
import java.io.IOException;

/** Reads one value from any parser of a mapper. It refuses what that parser would misread. */
final class Input extends TokenReader {
  /** More than in a job file, since the rows of a sheet are written out. */
  private static final int MOST_VALUES = 2_000_000;

  private static final long MOST_CHARACTERS = 64L << 20;

  private final JsonParser parser;
  private final boolean fromJson;
  private int values;
  private long characters;

  /**
   * @param fromJson whether a tree or buffer that the parser reads was filled from JSON
   */
  Input(JsonParser parser, Reading reading, boolean fromJson) {
    super(parser, reading);
    this.parser = parser;
    this.fromJson = fromJson;
  }

  @Override
  protected void check(int depth) throws IOException {
    JsonToken token = parser.currentToken();
    boolean key = token == JsonToken.FIELD_NAME;
    values += key ? 0 : 1;
    characters += key || token == JsonToken.VALUE_STRING ? parser.getTextLength() : 0;
    if (values > MOST_VALUES || characters > MOST_CHARACTERS) {
      throw refusal(
          FileCode.TOO_LARGE,
          "it holds more than "
              + MOST_VALUES
              + " values or "
              + (MOST_CHARACTERS >> 20)
              + " MiB of text",
          "split it");
    }
    if (!fromJson) {
      checkYaml(key, depth);
    }
  }

  @Override
  protected boolean keepsSpelling() throws IOException {
    JsonParser source = Formats.behind(parser);
    if (Formats.readsJson(source) || Formats.readsYaml(source)) {
      return true;
    }
    // JSON has one spelling for all but a decimal, whose text a buffer may still have.
    return fromJson
        && (!parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT)
            || source.getNumberValueDeferred() instanceof String);
  }

  @Override
  protected boolean isPlain() throws IOException {
    JsonParser source = Formats.behind(parser);
    return !fromJson && Formats.readsYaml(source) && Yaml.isPlain(source);
  }

  private void checkYaml(boolean key, int depth) throws IOException {
    String replay = "write the value out, or give the mapper a YAMLAnchorReplayingFactory";
    JsonParser source = Formats.behind(parser);
    if (Formats.readsYaml(source) && Yaml.isAlias(source)) {
      throw refusal(
          FileCode.SYNTAX, "this mapper does not follow the alias *" + parser.getText(), replay);
    }
    if (key && parser.currentName().equals("<<")) {
      throw refusal(FileCode.SYNTAX, "this mapper does not follow the merge key <<", replay);
    }
    // The tag of the whole value is a mapper's type id. Elsewhere, as in "! test -f x", YAML has
    // taken the first word of a text.
    if (!key
        && depth > 0
        && parser.canReadTypeId()
        && parser.getTypeId() instanceof String tag
        && !tag.matches("tag:yaml.org,2002:(str|int|float|bool|seq|map)")) {
      throw refusal(
          FileCode.SYNTAX,
          "the tag " + Report.quote("!" + tag) + " has no meaning here",
          "quote a value that begins with !");
    }
  }
}
