package dev.jobwright.slurm.internal.pyxis;

import dev.jobwright.core.ImageReference;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.ContainerCall;
import dev.jobwright.core.internal.container.SharedPaths;
import dev.jobwright.core.internal.report.ContainerCode;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** An image as {@code --container-image} takes it. */
final class EnrootImage {
  private static final Pattern SQUASHFS = Pattern.compile("(?s).*\\.(sqsh|sqfs|squashfs)");
  private static final Pattern REGISTRY = Pattern.compile("^(?:docker://)?([^/]*[.:][^/]*)/");
  private static final String IMPORT = "make a squashfs file with \"enroot import\"";

  private EnrootImage() {}

  static boolean isSquashfs(ImageReference image) {
    return image.isPath() && SQUASHFS.matcher(image.toString()).matches();
  }

  static Word of(ContainerCall call) {
    ImageReference image = call.spec().image();
    Word word = call.image();
    String transport = image.transport().orElse("docker");
    if (image.isPath()) {
      checkPath(image, call);
      // Pyxis takes all else for a name in a registry.
      return Words.isRelative(word) ? SharedPaths.CURRENT_DIRECTORY.append("/").append(word) : word;
    }
    if (transport.equals("docker-daemon")) {
      return withStart(word, Words.leadingText(word).replace("docker-daemon:", "dockerd://"));
    }
    if (!transport.equals("docker")) {
      call.report()
          .error(
              CoreCode.UNSUPPORTED,
              call.field("image"),
              "Pyxis reads registries and squashfs files, but not " + transport + ":",
              IMPORT + ", or name another engine");
      return word;
    }
    checkName(image, call);
    return image.repository().isPresent()
        ? Word.text(name(image))
        : withStart(word, withHash(Words.leadingText(word)));
  }

  /** Every version of Enroot reads this form. It takes a digest in the place of a tag. */
  private static String name(ImageReference image) {
    String repository = image.repository().orElseThrow();
    String registry =
        image.registry().filter(host -> !host.matches("(index\\.)?docker\\.io")).orElse("");
    String port = image.port().isPresent() ? ":" + image.port().getAsInt() : "";
    return (registry.isEmpty() ? "" : registry + port + "#")
        + repository
        + image.digest().or(image::tag).map(version -> ":" + version).orElse("");
  }

  /** The start of a name that goes on with a run-time value. */
  private static String withHash(String start) {
    return REGISTRY.matcher(start).replaceFirst("$1#").replaceFirst("^docker\\.io#", "");
  }

  private static Word withStart(Word word, String start) {
    List<WordPart> parts = Words.parts(word);
    Word changed = Word.text(start);
    int skipped = Words.leadingText(word).isEmpty() ? 0 : 1;
    for (WordPart part : parts.subList(skipped, parts.size())) {
      changed = changed.append(Words.of(part));
    }
    return changed;
  }

  private static void checkPath(ImageReference image, ContainerCall call) {
    if (isSquashfs(image)) {
      return;
    }
    if (image.toString().matches("(?s).*(/|\\.(sif|tar|tgz|tar\\.gz))|\\.\\.?")) {
      call.report()
          .error(
              CoreCode.UNSUPPORTED,
              call.field("image"),
              Report.quote(image) + " is no squashfs file, the only kind of path that Pyxis runs",
              IMPORT + " or mksquashfs, or set \"engine\" to apptainer");
    } else {
      call.report()
          .warning(
              CoreCode.UNSUPPORTED,
              call.field("image"),
              "Pyxis runs this only if it is a squashfs file, and no folder",
              "end a squashfs file's name with .sqsh; for a folder, set \"engine\" to apptainer");
    }
  }

  private static void checkName(ImageReference image, ContainerCall call) {
    if (image.registry().equals(Optional.of("localhost")) && image.port().isEmpty()) {
      call.report()
          .warning(
              ContainerCode.LOCAL_IMAGE,
              call.field("image"),
              "Pyxis does not see Podman's images, and would look for a registry on the node"
                  + " itself",
              "build it with --engine pyxis, and name that file here or in the site's"
                  + " containers.images");
    } else if (image.registry().isPresent() || image.repository().isPresent()) {
      call.report()
          .note(
              ContainerCode.REPEATED_IMPORT,
              call.field("image"),
              "Pyxis imports the image on each node for each step, which needs the network there"
                  + " and may fill /run",
              IMPORT + ", and name it here or in the site's containers.images");
    }
  }
}
