package dev.jobwright.jackson;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.util.regex.Pattern;

/** All that needs jackson-dataformat-yaml. It is loaded only for one of that library's streams. */
final class Yaml {
  /** Text that no style turns into a number, a flag or null, or changes. */
  private static final Pattern SAFE_IN_ANY_STYLE =
      Pattern.compile("(?!(?i:y|n|yes|no|on|off|true|false|null)\\z)[A-Za-z/$#][ -~\n]*");

  private Yaml() {}

  /** The parser gives an alias as a string that holds the anchor's name. */
  static boolean isAlias(JsonParser parser) {
    return ((YAMLParser) parser).isCurrentAlias();
  }

  /** The parser does not tell a string's style, but quotes make the token longer than its text. */
  static boolean isPlain(JsonParser parser) throws IOException {
    String text = parser.getText();
    long length =
        parser.currentLocation().getCharOffset() - parser.currentTokenLocation().getCharOffset();
    return length == text.codePointCount(0, text.length());
  }

  /** With {@code MINIMIZE_QUOTES}, the generator would write the text 010 as a number. */
  static void writeText(String text, JsonGenerator out, JsonGenerator behind) throws IOException {
    if (SAFE_IN_ANY_STYLE.matcher(text).matches()) {
      out.writeString(text);
      return;
    }
    YAMLGenerator yaml = (YAMLGenerator) behind;
    boolean fewQuotes = yaml.isEnabled(YAMLGenerator.Feature.MINIMIZE_QUOTES);
    boolean blocks = yaml.isEnabled(YAMLGenerator.Feature.LITERAL_BLOCK_STYLE);
    yaml.disable(YAMLGenerator.Feature.MINIMIZE_QUOTES);
    yaml.disable(YAMLGenerator.Feature.LITERAL_BLOCK_STYLE);
    try {
      out.writeString(text);
    } finally {
      yaml.configure(YAMLGenerator.Feature.MINIMIZE_QUOTES, fewQuotes);
      yaml.configure(YAMLGenerator.Feature.LITERAL_BLOCK_STYLE, blocks);
    }
  }
}
