package dev.jobwright.sdk.image;

import dev.jobwright.apptainer.DefinitionFile;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** A build folder in the test bed, and the Apptainer or SingularityCE that builds in it. */
final class DefinitionBuilder {
  /** The archive of the image that the test bed's Podman knows as localhost/busybox. */
  static final String BUSYBOX = "docker-archive:/opt/images/busybox.tar";

  /**
   * Before it builds on a .sif, Apptainer asks its remote for a key server, unless one is listed.
   */
  private static final String REMOTES =
      """
      Active: unused
      Remotes:
        unused:
          URI: unused.invalid
          Keyservers: [{URI: "https://unused.invalid", External: true}]
      """;

  private final TestBed bed = TestBed.open().needing("apptainer");
  private final String program;
  private final Path folder;

  /** Builds in this folder, and keeps the images outside it. */
  DefinitionBuilder(String program, Path folder) {
    this.program = program;
    this.folder = folder;
    bed.run(
            REMOTES,
            List.of("sh", "-c", "umask 077 && mkdir settings && cat >settings/remote.yaml"))
        .succeeded();
  }

  static DefinitionBuilder apptainer() {
    return new DefinitionBuilder("apptainer", TestBed.open().directory());
  }

  Path folder() {
    return folder;
  }

  Path file(ImageSpec image) {
    return bed.directory()
        .resolve(image.name() + (program.equals("apptainer") ? ".sif" : ".sandbox"));
  }

  Outcome build(ImageSpec image, String... options) throws IOException {
    return build(DefinitionFile.create(), image, options);
  }

  Outcome build(DefinitionFile renderer, ImageSpec image, String... options) throws IOException {
    renderer.render(image).writeTo(bed.directory());
    List<String> line = new ArrayList<>(List.of("build", "--fakeroot", "--force"));
    line.addAll(List.of(options));
    line.add(file(image).toString());
    line.add(bed.directory().resolve(image.name() + ".def").toString());
    return call(line);
  }

  /** Starts a container that has the image's own /tmp, and none of the caller's variables. */
  Outcome start(String action, List<String> options, ImageSpec image, String... command) {
    List<String> line =
        new ArrayList<>(List.of(action, "--cleanenv", "--no-mount=tmp,cwd", "--pwd=/"));
    line.addAll(options);
    line.add(file(image).toString());
    line.addAll(List.of(command));
    return call(line);
  }

  String run(ImageSpec image, String... arguments) {
    return start("run", List.of(), image, arguments).succeeded();
  }

  String shell(ImageSpec image, String code) {
    return start("exec", List.of(), image, "/bin/sh", "-c", code).succeeded();
  }

  /** The labels, as {@code inspect} gives them. */
  Map<String, String> labels(ImageSpec image) {
    Object read =
        new Load(LoadSettings.builder().build())
            .loadFromString(
                escaped(
                    call(List.of("inspect", "--labels", "--json", file(image).toString()))
                        .succeeded()));
    for (String key : List.of("data", "attributes", "labels")) {
      read = ((Map<?, ?>) Objects.requireNonNull(read)).get(key);
    }
    Map<String, String> labels = new TreeMap<>();
    ((Map<?, ?>) Objects.requireNonNull(read))
        .forEach((key, value) -> labels.put((String) key, (String) value));
    return labels;
  }

  /** JSON as YAML, which allows fewer characters and no tabs. */
  private static String escaped(String json) {
    return Pattern.compile("[^\\n -~]")
        .matcher(json.replace('\t', ' '))
        .replaceAll(found -> String.format(Locale.ROOT, "\\\\U%08x", found.group().codePointAt(0)));
  }

  /** Each program's mksquashfs lies beside it. */
  private Outcome call(List<String> arguments) {
    List<String> line =
        new ArrayList<>(
            List.of(
                "env",
                "-C",
                folder.toString(),
                "APPTAINER_CONFIGDIR=" + bed.directory().resolve("settings")));
    line.addAll(List.of("sh", "-c", "PATH=/opt/$0/bin:$PATH exec \"$0\" \"$@\"", program));
    line.addAll(arguments);
    return bed.run("", line);
  }
}
