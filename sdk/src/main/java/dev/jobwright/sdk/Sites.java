package dev.jobwright.sdk;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.sdk.internal.format.ShippedSites;
import dev.jobwright.sdk.internal.format.SiteFolder;
import dev.jobwright.sdk.internal.yaml.FileCode;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Finds sites by name. Immutable and thread-safe.
 *
 * <pre>{@code
 * Scheduler scheduler = Schedulers.at(Sites.create().find("lab"));
 * }</pre>
 */
public final class Sites {
  private final SiteFolder folder;
  private final SpecFiles files;

  private Sites(SiteFolder folder, SpecFiles files) {
    this.folder = folder;
    this.files = Objects.requireNonNull(files, "files");
  }

  /** The user's sites, in {@code ${XDG_CONFIG_HOME:-~/.config}/jobwright/sites}. */
  public static Sites create() {
    return new Sites(SiteFolder.ofUser(), SpecFiles.create());
  }

  /** The sites in this folder, which need not exist. */
  public static Sites in(Path folder) {
    return new Sites(new SiteFolder(Objects.requireNonNull(folder, "folder")), SpecFiles.create());
  }

  /** The same sites, read with this reader and its parameters. */
  public Sites withFiles(SpecFiles files) {
    return new Sites(folder, files);
  }

  /**
   * Reads a site. It tries, in this order: a file with this path; NAME.yaml, NAME.yml, NAME.json
   * and NAME in the folder; a site of this name that ships with Jobwright.
   *
   * @throws RefusedException if there is none, or if it has a mistake
   */
  public Site find(String nameOrFile) {
    return folder
        .fileOf(nameOrFile)
        .map(files::readSite)
        .or(() -> profile(nameOrFile))
        .orElseThrow(() -> unknown(nameOrFile));
  }

  /** The names of the sites in the folder, sorted. */
  public List<String> names() {
    return folder.names();
  }

  /** The names of the sites that ship with Jobwright, sorted. */
  public static List<String> shipped() {
    return ShippedSites.NAMES;
  }

  private Optional<Site> profile(String name) {
    return ShippedSites.text(name).map(text -> files.parseSite(ShippedSites.fileName(name), text));
  }

  private RefusedException unknown(String name) {
    List<String> names = Copies.plusAll(names(), shipped()).stream().distinct().toList();
    return FileCode.UNREADABLE_FILE.refusal(
        name,
        0,
        "there is no such file, and no site of this name in "
            + folder.folder()
            + " or in Jobwright",
        Spelling.nearest(name.replaceFirst("\\.(ya?ml|json)$", ""), names)
            .map(near -> "did you mean " + near + "?")
            .orElse(
                "use one of "
                    + String.join(", ", names)
                    + "; or save the output of \"jobwright site probe\" there as NAME.yaml"));
  }
}
