package dev.jobwright.sdk.image;

import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.podman.Dockerfile;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A build folder, and a real engine that builds and runs what is rendered into it. */
final class ImageBuilder {
  /** The one image that {@link #withPackages()} starts with. */
  static final String DEBIAN = "docker.io/library/debian:12";

  private enum Engine {
    OUTSIDE,
    ROOTLESS,
    DOCKER
  }

  private final TestBed bed = TestBed.open();
  private final Engine engine;

  private ImageBuilder(Engine engine) {
    this.engine = engine;
  }

  /** The machine's own Podman, as root, which can reach Debian's packages. */
  static ImageBuilder withPackages() {
    return new ImageBuilder(Engine.OUTSIDE);
  }

  /** The cluster's rootless Podman, which has no network. */
  static ImageBuilder rootless() {
    return new ImageBuilder(Engine.ROOTLESS);
  }

  /** The cluster's Docker, which builds with BuildKit. */
  static ImageBuilder docker() {
    ImageBuilder builder = new ImageBuilder(Engine.DOCKER);
    builder.bed.needing("docker");
    return builder;
  }

  boolean isDocker() {
    return engine == Engine.DOCKER;
  }

  String base() {
    return engine == Engine.OUTSIDE ? DEBIAN : "localhost/busybox";
  }

  Path folder() {
    return bed.directory();
  }

  Outcome build(ImageSpec image, String... podmanOptions) throws IOException {
    return build(Dockerfile.create(), image, podmanOptions);
  }

  Outcome build(Dockerfile renderer, ImageSpec image, String... podmanOptions) throws IOException {
    renderer.render(image).writeTo(folder());
    List<String> command = new ArrayList<>(List.of("build", "--network=host"));
    if (!isDocker()) {
      command.add("--pull=never");
    }
    // Docker knows none of the others.
    Stream.of(podmanOptions)
        .filter(option -> !isDocker() || option.startsWith("--secret="))
        .forEach(command::add);
    command.addAll(List.of("--tag", tag(image), "."));
    return call(command);
  }

  /** Runs a container with no network, and returns what it printed. */
  String run(ImageSpec image, String... command) {
    return run(List.of(), image, command);
  }

  String run(List<String> options, ImageSpec image, String... command) {
    List<String> line = new ArrayList<>(List.of("run", "--rm", "--network=none"));
    line.addAll(options);
    line.add(tag(image));
    line.addAll(List.of(command));
    return call(line).succeeded();
  }

  /** Fills a Go template from the image's record. */
  String inspect(ImageSpec image, String template) {
    String out = call(List.of("image", "inspect", "--format", template, tag(image))).succeeded();
    return out.substring(0, out.length() - 1);
  }

  /** Which of these words occur in the saved image: in its record, or in any layer. */
  List<String> savedWords(ImageSpec image, String... words) throws IOException {
    Path archive = folder().resolve("saved.tar");
    call(List.of("save", "--output", archive.toString(), tag(image))).succeeded();
    // An engine may store its layers compressed.
    String search =
        """
        tar -tf "$0" | grep -v '/$' | while read -r name; do tar -xOf "$0" "$name" | gzip -dcf; done |
          grep -aoF "$1" | sort -u
        """;
    Outcome found =
        Processes.run(folder(), "sh", "-c", search, archive.toString(), String.join("\n", words));
    Files.delete(archive);
    return found.succeeded().lines().toList();
  }

  /** Packs the small MPI program into the build folder, compressed as the name says. */
  Path packRanks(String name) {
    Processes.run(folder(), "tar", "-C", fixtures().toString(), "-caf", name, "ranks").succeeded();
    return folder().resolve(name);
  }

  /** Packs a Python module, greet, into the build folder, and returns the wheel's name. */
  String packWheel() {
    String script =
        """
        mkdir -p wheel/greet-1.0.dist-info && cd wheel && echo 'print("hello")' >greet.py
        printf 'Metadata-Version: 2.1\\nName: greet\\nVersion: 1.0\\n' >greet-1.0.dist-info/METADATA
        printf 'Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n' >greet-1.0.dist-info/WHEEL
        : >greet-1.0.dist-info/RECORD
        "$0/bin/jar" --create --no-manifest --file ../greet-1.0-py3-none-any.whl .
        """;
    Processes.run(folder(), "sh", "-ec", script, System.getProperty("java.home")).succeeded();
    return "greet-1.0-py3-none-any.whl";
  }

  String sha256(Path file) {
    return Processes.run(folder(), "sha256sum", file.toString()).succeeded().substring(0, 64);
  }

  static Path fixtures() {
    return Project.root().resolve("sdk/src/test/resources/dev/jobwright/sdk/image");
  }

  static String tag(ImageSpec image) {
    return "localhost/" + image.name();
  }

  private Outcome call(List<String> arguments) {
    List<String> command = new ArrayList<>(List.of(isDocker() ? "docker" : "podman"));
    command.addAll(arguments);
    if (engine != Engine.OUTSIDE) {
      return bed.run("", command);
    }
    command.add(0, Project.root().resolve("testbed/testbed").toString());
    return Processes.run(folder(), Map.of(), "", command);
  }
}
