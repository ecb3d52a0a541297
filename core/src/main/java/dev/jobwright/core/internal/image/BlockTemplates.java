package dev.jobwright.core.internal.image;

import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;

/** The templates and scripts of the building blocks. */
public final class BlockTemplates {
  private static final ResourceFiles FILES =
      ResourceFiles.of(BlockTemplates.class::getResourceAsStream);

  public static final Layout AUTOTOOLS = Layout.load(FILES, "autotools.ftl");
  public static final Layout SPACK = Layout.load(FILES, "spack.ftl");
  public static final String LINK_OSU = FILES.shell("link-osu.sh");
  static final Layout ENTRYPOINT = Layout.load(FILES, "entrypoint.ftl");

  private BlockTemplates() {}

  /** A user's text as one word. A NUL in it is reported later, at the block's own field. */
  public static Encoded word(String text) {
    return new Encoded(Shell.POSIX.quote(text));
  }
}
