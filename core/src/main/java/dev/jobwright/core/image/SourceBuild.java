package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.image.Prefix;
import dev.jobwright.core.internal.image.Scripts;
import dev.jobwright.core.internal.image.SourceCode;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;

/**
 * Builds source code with commands of your own, and removes it in the same layer. They are shell
 * code, start at its top directory, and install into {@code $PREFIX}.
 *
 * <pre>{@code
 * SourceBuild.of(Source.of("tool.tar.gz"), "make", "install tool \"$PREFIX/bin\"")
 * }</pre>
 */
@AutoValue
public abstract class SourceBuild implements BuildingBlock {
  SourceBuild() {}

  /** The source code. */
  public abstract Source source();

  /** The code, as for {@link Instruction#run(String...)}. */
  public abstract List<String> commands();

  /** Where it is installed. */
  public abstract String prefix();

  /** Runs these commands, with {@code /usr/local} as the prefix. */
  public static SourceBuild of(Source source, String... commands) {
    return new AutoValue_SourceBuild(source, Run.of(commands).commands(), Prefix.DEFAULT);
  }

  /** The same build, installed here. The {@code PATH} and the loader are set to find it. */
  public final SourceBuild withPrefix(String prefix) {
    return new AutoValue_SourceBuild(
        source(), commands(), NameFormat.PREFIX.check("prefix", prefix));
  }

  @Override
  public final Packages needs() {
    return Scripts.toBuild(SourceCode.of(source()));
  }

  @Override
  public final boolean needsRoot() {
    return true;
  }

  @Override
  public final List<String> installs() {
    return List.of(prefix());
  }

  @Override
  public final List<ImageStep> steps(ImageContext image) {
    List<String> start =
        List.of("export PREFIX=" + prefix(), "mkdir -p \"$PREFIX/bin\" \"$PREFIX/lib\"");
    return new Prefix(prefix())
        .install("build", SourceCode.of(source()), Copies.plusAll(start, commands()), image);
  }
}
