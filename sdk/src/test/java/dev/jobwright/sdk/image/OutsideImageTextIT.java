package dev.jobwright.sdk.image;

/** The same, with the machine's own Podman, which is of another version. */
class OutsideImageTextIT extends ImageTextIT {
  @Override
  ImageBuilder engine() {
    return ImageBuilder.withPackages();
  }
}
