package dev.jobwright.sdk.image;

/** The same, with Docker and BuildKit. */
class DockerImageMountsIT extends ImageMountsIT {
  @Override
  ImageBuilder engine() {
    return ImageBuilder.docker();
  }
}
