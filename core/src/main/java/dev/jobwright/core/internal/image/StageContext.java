package dev.jobwright.core.internal.image;

import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.internal.report.Code;
import dev.jobwright.core.internal.report.Report;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** What our own blocks can learn and report beyond {@link ImageContext}. */
public interface StageContext extends ImageContext {
  /** The blocks that the stage and its parents have finished, in order. */
  List<BuildingBlock> earlier();

  /** Whether the base is known to be one of those that may come without {@code useradd}. */
  boolean isMinimal();

  /** Reports a warning at the block's place. */
  void warn(Code code, String message, String remedy);

  /** The earlier blocks of one type, the latest first. A user's own context knows none. */
  static <T> Stream<T> earlier(ImageContext image, Class<T> type) {
    List<BuildingBlock> all =
        new ArrayList<>(image instanceof StageContext stage ? stage.earlier() : List.of());
    Collections.reverse(all);
    return all.stream().filter(type::isInstance).map(type::cast);
  }

  static void warnOfUnpinned(ImageContext image, String download, String remedy) {
    if (image instanceof StageContext stage) {
      stage.warn(ImageCode.UNPINNED_DOWNLOAD, unpinned(download), remedy);
    } else {
      image.warn(unpinned(download), remedy);
    }
  }

  static String unpinned(String download) {
    return "nothing pins " + Report.quote(download) + ", so the next build may get other code";
  }
}
