package dev.jobwright.core.image;

/** What a {@link BuildingBlock} can learn about the stage that it is part of. */
public interface ImageContext {
  /** The base image, followed through earlier stages, with build arguments at their defaults. */
  String base();

  /**
   * Whose packages the base takes: {@code APT} or {@code DNF}, the latter also for microdnf and
   * yum. Call this only if you need it, since a guess draws a warning.
   */
  PackageManager packageManager();

  /** Reports a warning at the block's place in the image. */
  void warn(String message, String remedy);
}
