package dev.jobwright.sdk.internal.format.job;

import dev.jobwright.core.Scratch;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.WrongType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A job's {@code scratch}: a flag, or a mapping that says where. */
final class ScratchFormat {
  private static final Codec<Scratch> KEYS =
      Mapping.from(Scratch.onNode())
          .key(
              "under",
              "Create the scratch directory in this one. The default is the site's `scratch`,"
                  + " then `$TMPDIR`, then `/tmp`.",
              Codecs.PATH,
              Scratch::parent,
              (placeholder, parent) -> Scratch.under(parent));

  static final Codec<Optional<Scratch>> SCRATCH =
      Codec.of(
          (node, at) -> {
            if (node instanceof Node.Scalar path && path.text().contains("/")) {
              throw WrongType.of(node, "true or a mapping", "write {under: FOLDER}");
            }
            return node instanceof Node.Table
                ? Optional.of(KEYS.read(node, at))
                : Optional.of(Scratch.onNode()).filter(unused -> Codecs.FLAG.read(node, at));
          },
          scratch ->
              scratch.flatMap(Scratch::parent).isPresent()
                  ? KEYS.write(scratch.get())
                  : Codecs.FLAG.write(scratch.isPresent()),
          Map.of("anyOf", List.of(Codecs.FLAG.schema(), KEYS.schema())));

  private ScratchFormat() {}
}
