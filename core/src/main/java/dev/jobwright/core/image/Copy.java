package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;

/**
 * {@code COPY} or {@code ADD}: files from the build context, another stage or another image. Of a
 * directory, the contents are copied.
 *
 * <pre>{@code
 * Copy.of("/out/solver", "/usr/local/bin/").withFrom("build").withMode("755")
 * }</pre>
 */
@AutoValue
public abstract non-sealed class Copy implements Instruction {
  Copy() {}

  /** What is copied. */
  public abstract List<Word> sources();

  /** Where to: a directory if it ends in a slash or there are several sources, else a name. */
  public abstract Word destination();

  /** The stage or image that the sources lie in; if empty, the build context. */
  public abstract Optional<String> from();

  /** The owner of the copies; if empty, root. */
  public abstract Optional<String> owner();

  /** The permissions of the copies, in octal; if empty, those of the sources. */
  public abstract Optional<String> mode();

  /**
   * Whether {@code *}, {@code ?} and {@code [...]} in a source are patterns. If not, they are
   * refused.
   */
  public abstract boolean glob();

  /** Whether this is {@code ADD}, which unpacks a local archive and downloads a URL. */
  public abstract boolean add();

  abstract Builder toBuilder();

  /** Copies one file or directory. */
  public static Copy of(String source, String destination) {
    return of(Words.texts(source), Word.text(destination));
  }

  /** Copies several, or ones whose names read variables. */
  public static Copy of(List<Word> sources, Word destination) {
    if (sources.isEmpty()) {
      throw Require.invalid("copy.source", "there is nothing to copy", "name at least one file");
    }
    sources.forEach(source -> Require.notEmpty("copy.source", source));
    return new AutoValue_Copy.Builder()
        .sources(List.copyOf(sources))
        .destination(Require.notEmpty("copy.to", destination))
        .glob(false)
        .add(false)
        .build();
  }

  /** The same copy, out of an earlier stage or another image. */
  public final Copy withFrom(String stageOrImage) {
    return toBuilder().from(NameFormat.STAGE_OR_IMAGE.check("copy.from", stageOrImage)).build();
  }

  /** The same copy, owned by {@code name}, {@code name:group} or {@code uid:gid}. */
  public final Copy withOwner(String owner) {
    return toBuilder().owner(NameFormat.OWNER.check("copy.owner", owner)).build();
  }

  /** The same copy, with these permissions, such as {@code 755}. */
  public final Copy withMode(String octal) {
    return toBuilder().mode(NameFormat.MODE.check("copy.mode", octal)).build();
  }

  /** The same copy, with its sources taken for patterns or for names. */
  public final Copy withGlob(boolean glob) {
    return toBuilder().glob(glob).build();
  }

  /** The same copy, as {@code ADD} or as {@code COPY}. */
  public final Copy withAdd(boolean add) {
    return toBuilder().add(add).build();
  }

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder sources(List<Word> sources);

    abstract Builder destination(Word destination);

    abstract Builder from(String from);

    abstract Builder owner(String owner);

    abstract Builder mode(String mode);

    abstract Builder glob(boolean glob);

    abstract Builder add(boolean add);

    abstract Copy build();
  }
}
