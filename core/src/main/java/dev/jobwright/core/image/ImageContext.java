package dev.jobwright.core.image;

/** What a {@link BuildingBlock} can learn about the stage that it is part of. */
public interface ImageContext {
  /** The base image, followed through earlier stages, with build arguments at their defaults. */
  String base();

  /**
   * The base's package manager: {@code APT}, or {@code DNF}, which also stands for microdnf and
   * yum. Call this only if you need it, since Jobwright warns if it has to guess.
   */
  PackageManager packageManager();

  /** Reports a warning at the block's place in the image. */
  void warn(String message, String remedy);
}
