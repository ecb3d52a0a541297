package dev.jobwright.sdk.image;

/** The same, with the machine's own Podman, which is of another version. */
class OutsideImageMountsIT extends ImageMountsIT {
  @Override
  ImageBuilder engine() {
    return ImageBuilder.withPackages();
  }
}
