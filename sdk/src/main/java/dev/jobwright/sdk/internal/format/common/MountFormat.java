package dev.jobwright.sdk.internal.format.common;

import dev.jobwright.core.Mount;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A mount as {@code SOURCE[:TARGET][:ro]}, or as a mapping, whose paths may hold colons. */
final class MountFormat {
  private static final Word READ_ONLY = Word.text("ro");
  private static final Word READ_WRITE = Word.text("rw");

  private static final class Draft {
    Word source = Word.text("/none");
    Optional<Word> target = Optional.empty();
    boolean readOnly;

    Draft source(Word path) {
      source = path;
      return this;
    }

    Draft target(Word path) {
      target = Optional.of(path);
      return this;
    }

    Draft readOnly(boolean flag) {
      readOnly = flag;
      return this;
    }

    Mount build() {
      Mount mount = Mount.of(source, target.orElse(source));
      return readOnly ? mount.asReadOnly() : mount;
    }
  }

  private static final Codec<Mount> MAPPING =
      Mapping.of(Draft::new, Draft::build)
          .required(
              "source", "Mount this path of the node.", Codecs.PATH, Mount::source, Draft::source)
          .key(
              "target",
              "Mount it at this path in the container. The default is the same as `source`.",
              Codecs.WORD,
              mount -> Optional.of(mount.target()),
              Draft::target)
          .defaulted(
              "readOnly", "Mount it read-only.", Codecs.FLAG, Mount::readOnly, Draft::readOnly);

  private static final Codec<Mount> LINE = Codecs.WORD.map(MountFormat::parse, MountFormat::line);

  static final Codec<Mount> MOUNT =
      Codec.of(
          (node, at) -> (node instanceof Node.Table ? MAPPING : LINE).read(node, at),
          mount -> (fitsLine(mount) ? LINE : MAPPING).write(mount),
          Map.of("anyOf", List.of(LINE.schema(), MAPPING.schema())));

  private MountFormat() {}

  private static Mount parse(Word line) {
    List<Word> pieces = split(line);
    Draft draft = new Draft().source(pieces.get(0));
    Word last = pieces.get(pieces.size() - 1);
    int paths = pieces.size();
    if (paths > 1 && (last.equals(READ_ONLY) || last.equals(READ_WRITE))) {
      draft.readOnly(last.equals(READ_ONLY));
      paths--;
    }
    if (paths > 2) {
      throw Require.invalid(
          "",
          Report.quote(line) + " is not SOURCE[:TARGET][:ro]",
          "write {source: ..., target: ...} for a path with a colon; give other kinds of mount in"
              + " \"options\"");
    }
    return (paths == 2 ? draft.target(pieces.get(1)) : draft).build();
  }

  private static Word line(Mount mount) {
    return mount.source().append(":").append(mount.target()).append(mount.readOnly() ? ":ro" : "");
  }

  private static boolean fitsLine(Mount mount) {
    return split(mount.source()).size() == 1 && split(mount.target()).size() == 1;
  }

  /** Splits at each colon, except one inside a reference with a default. */
  private static List<Word> split(Word line) {
    List<Word> pieces = new ArrayList<>();
    Word piece = Word.text("");
    for (WordPart part : Words.parts(line)) {
      if (part.kind() != WordPart.Kind.TEXT) {
        piece = piece.append(Words.of(part));
        continue;
      }
      String[] texts = part.value().split(":", -1);
      piece = piece.append(texts[0]);
      for (int i = 1; i < texts.length; i++) {
        pieces.add(piece);
        piece = Word.text(texts[i]);
      }
    }
    pieces.add(piece);
    return pieces;
  }
}
