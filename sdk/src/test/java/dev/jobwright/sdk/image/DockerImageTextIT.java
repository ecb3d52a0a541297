package dev.jobwright.sdk.image;

/** The same, with Docker and BuildKit. */
class DockerImageTextIT extends ImageTextIT {
  @Override
  ImageBuilder engine() {
    return ImageBuilder.docker();
  }
}
