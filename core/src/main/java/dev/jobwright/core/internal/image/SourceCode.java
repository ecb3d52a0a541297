package dev.jobwright.core.internal.image;

import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.image.Source;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** How a block gets its source code into a directory of the image. */
public record SourceCode(Kind kind, String location, Optional<String> pin) {
  private static final Pattern ARCHIVE =
      Pattern.compile("(?is).*\\.(tar(\\.\\w+)?|tgz|tbz2?|txz|zip)");

  /** An archive is pinned by its checksum, and a repository by its revision. */
  public enum Kind {
    FOLDER,
    ARCHIVE,
    GIT
  }

  public static SourceCode of(Source source) {
    String location = source.location();
    if (source.revision().isPresent()) {
      return new SourceCode(Kind.GIT, location, source.revision());
    }
    return isUrl(location) || ARCHIVE.matcher(location).matches()
        ? archive(location, source.sha256())
        : new SourceCode(Kind.FOLDER, location, Optional.empty());
  }

  public static SourceCode archive(String location, Optional<String> sha256) {
    return new SourceCode(Kind.ARCHIVE, location, sha256);
  }

  public static String checkLocation(String field, String location) {
    Require.notBlank(field, location);
    if (isUrl(location) && !location.matches("(https?|ftp)://[^\\s\\p{Cntrl}]+")) {
      throw Require.invalid(
          field,
          Report.quote(location) + " is not a URL that can be downloaded",
          "use https, http or ftp with no blanks, or name a file in the build's folder");
    }
    return location;
  }

  public static boolean isUrl(String location) {
    return location.contains("://");
  }

  public static boolean isCommit(String revision) {
    return revision.matches("[0-9a-f]{40}|[0-9a-f]{64}");
  }

  public boolean isArchive() {
    return kind == Kind.ARCHIVE;
  }

  /** What it takes to fetch and unpack. */
  public Packages needs() {
    if (kind != Kind.ARCHIVE) {
      return kind == Kind.GIT ? Packages.of("ca-certificates", "git") : Packages.of();
    }
    // Debian's smallest images have tar and gzip, and Red Hat's may not.
    Packages tools =
        (isUrl(location) ? Packages.of("ca-certificates", "wget") : Packages.of())
            .with(PackageManager.DNF, "gzip", "tar");
    return switch (suffix()) {
      case "xz", "txz" -> tools.with(PackageManager.APT, "xz-utils").with(PackageManager.DNF, "xz");
      case "bz2", "tbz", "tbz2" -> Scripts.union(tools, Packages.of("bzip2"));
      case "zst" -> Scripts.union(tools, Packages.of("zstd"));
      case "zip" -> Scripts.union(tools, Packages.of("unzip"));
      default -> tools;
    };
  }

  /** Fetches the code into the directory, and runs the commands at its top, in the same layer. */
  public List<ImageStep> into(String directory, List<String> commands, ImageContext image) {
    warnIfUnpinned(image);
    Map<String, Object> values = new HashMap<>();
    values.put("kind", Spelling.of(kind.name()));
    values.put("directory", directory);
    values.put("archive", archiveOf(directory));
    values.put("zip", suffix().equals("zip"));
    pin.ifPresent(value -> values.put("pin", value));
    List<ImageStep> steps = new ArrayList<>();
    if (kind == Kind.GIT || isUrl(location)) {
      values.put("url", BlockTemplates.word(location));
    } else {
      steps.add(Copy.of(location, isArchive() ? archiveOf(directory) : directory));
    }
    List<String> fetch = BlockTemplates.FETCH.lines(values, Shell.POSIX);
    return Copies.plus(steps, Instruction.run(Copies.plusAll(fetch, commands)));
  }

  private void warnIfUnpinned(ImageContext image) {
    if (kind == Kind.GIT && pin.filter(SourceCode::isCommit).isEmpty()) {
      StageContext.warnOfUnpinned(
          image,
          location,
          "give all 40 digits of a commit as the revision; git ls-remote prints them");
    } else if (isArchive() && isUrl(location) && pin.isEmpty()) {
      StageContext.warnOfUnpinned(image, location, "add sha256, as sha256sum prints it");
    }
  }

  private String suffix() {
    return location.replaceAll("(?s).*\\.(\\w+)(\\?.*)?", "$1").toLowerCase(Locale.ROOT);
  }

  private static String archiveOf(String directory) {
    return directory + ".archive";
  }
}
