package dev.jobwright.core.internal.stage;

import dev.jobwright.core.ImageReference;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.output.TextFile;
import java.util.Locale;

/** The tag under which an image is built. */
public final class ImageTag {
  private ImageTag() {}

  /** The name as a valid tag. A name defaults to a file's, so it may be none. */
  public static String of(String name) {
    try {
      ImageReference reference = ImageReference.parse(name);
      if (reference.repository().isPresent() && reference.transport().isEmpty()) {
        return name;
      }
    } catch (RefusedException notATag) {
      // One is made below.
    }
    String tag = TextFile.stem(name).toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", " ").strip();
    return tag.isEmpty() ? "image" : tag.replace(' ', '-');
  }
}
