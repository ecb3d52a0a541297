package dev.jobwright.core.internal.image;

import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import java.util.List;

/** The templates and scripts of the building blocks. */
public final class BlockTemplates {
  static final ResourceFiles FILES =
      ResourceFiles.of(file -> BlockTemplates.class.getResourceAsStream(file));

  static final Layout FETCH = Layout.load(FILES, "fetch.ftl");
  public static final Layout CMAKE = Layout.load(FILES, "cmake.ftl");
  public static final Layout CONDA = Layout.load(FILES, "conda.ftl");
  public static final Layout PIP = Layout.load(FILES, "pip.ftl");
  static final Layout AUTOTOOLS = Layout.load(FILES, "autotools.ftl");
  public static final Layout SPACK = Layout.load(FILES, "spack.ftl");
  public static final String LINK_OSU = FILES.shell("link-osu.sh");
  static final Layout ENTRYPOINT = Layout.load(FILES, "entrypoint.ftl");

  private BlockTemplates() {}

  /** A user's text as one word. A NUL in it is reported later, at the block's own field. */
  public static Encoded word(String text) {
    return new Encoded(Shell.POSIX.quote(text));
  }

  public static List<Encoded> words(List<String> texts) {
    return texts.stream().map(BlockTemplates::word).toList();
  }
}
