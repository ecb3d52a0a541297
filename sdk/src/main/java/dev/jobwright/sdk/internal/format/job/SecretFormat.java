package dev.jobwright.sdk.internal.format.job;

import dev.jobwright.core.Secret;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import java.util.Map;

/** A job's {@code secrets}. */
public final class SecretFormat {
  private static final Codec<Secret> KEYS =
      Mapping.from(Secret.fromEnv("NONE"))
          .key(
              "file",
              "Read the value from this file when the job starts.",
              Codecs.PATH,
              Secret::file,
              (placeholder, file) -> Secret.fromFile(file))
          .key(
              "env",
              "Take the value from this environment variable of the submitter.",
              Codecs.RAW,
              Secret::variable,
              (placeholder, name) -> Secret.fromEnv(name))
          .exactlyOneOf("file", "env");

  public static final Codec<Secret> SECRET =
      Codec.of(
          (node, at) -> {
            if (!(node instanceof Node.Table)) {
              // The usual message would show the text, which is likely the value.
              throw Require.invalid(
                  "",
                  "a secret says where its value is, and never holds it",
                  "write {file: PATH} or {env: NAME}");
            }
            return KEYS.read(node, at);
          },
          KEYS::write,
          KEYS.schema());

  static final Codec<Map<String, Secret>> SECRETS = Codecs.variables(SECRET);

  private SecretFormat() {}
}
